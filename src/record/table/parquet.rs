//! Rows as Parquet. Points are three columns of lists, which stay cheap however many there are.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::{Cell, Field};
use crate::scene::AXES;

/// A row group is written once it holds this many values.
const GROUP_VALUES: usize = 1 << 20;

/// One column of the rows that have not been written yet.
#[derive(Default)]
struct Column {
    numbers: Vec<f64>,
    texts: Vec<ByteArray>,
    /// 1 where there is a value.
    present: Vec<i16>,
    /// 1 where a list goes on.
    continues: Vec<i16>,
    is_text: bool,
    is_list: bool,
}

pub struct Parquet {
    fields: Vec<Field>,
    columns: Vec<Column>,
    held: usize,
    writer: Option<SerializedFileWriter<Vec<u8>>>,
}

fn schema(fields: &[Field]) -> Result<Type> {
    let plain = |name: &str, kind, logical, repetition| {
        Type::primitive_type_builder(name, kind)
            .with_logical_type(logical)
            .with_repetition(repetition)
            .build()
            .map(Arc::new)
    };
    let mut columns = Vec::new();
    for field in fields {
        match field {
            Field::Number(name, _) => {
                columns.push(plain(name, Physical::DOUBLE, None, Repetition::OPTIONAL)?)
            }
            Field::Text(name) => columns.push(plain(
                name,
                Physical::BYTE_ARRAY,
                Some(LogicalType::String),
                Repetition::OPTIONAL,
            )?),
            Field::Points(noun, _) => {
                for axis in AXES {
                    let element = plain("element", Physical::DOUBLE, None, Repetition::REQUIRED)?;
                    let list = Type::group_type_builder("list")
                        .with_repetition(Repetition::REPEATED)
                        .with_fields(vec![element])
                        .build()?;
                    let name = format!("{noun}_{axis}");
                    let column = Type::group_type_builder(&name)
                        .with_repetition(Repetition::REQUIRED)
                        .with_logical_type(Some(LogicalType::List));
                    columns.push(Arc::new(column.with_fields(vec![Arc::new(list)]).build()?));
                }
            }
        }
    }
    Type::group_type_builder("kicklab")
        .with_fields(columns)
        .build()
}

/// The file's metadata: a JSON object with the unit of each column of numbers.
fn units(fields: &[Field]) -> KeyValue {
    let of_field = |field: &Field| match field {
        Field::Number(name, unit) => vec![(name.clone(), (*unit).into())],
        Field::Points(noun, _) => AXES
            .map(|axis| (format!("{noun}_{axis}"), "m".into()))
            .into(),
        Field::Text(_) => Vec::new(),
    };
    let units: serde_json::Map<_, _> = fields.iter().flat_map(of_field).collect();
    KeyValue::new("units".into(), serde_json::Value::from(units).to_string())
}

impl Parquet {
    pub fn new(fields: &[Field]) -> Self {
        let columns = fields.iter().flat_map(|field| {
            let (is_text, is_list) = (
                matches!(field, Field::Text(_)),
                matches!(field, Field::Points(..)),
            );
            (0..if is_list { 3 } else { 1 }).map(move |_| Column {
                is_text,
                is_list,
                ..Column::default()
            })
        });
        Self {
            columns: columns.collect(),
            fields: fields.to_vec(),
            held: 0,
            writer: None,
        }
    }

    pub fn row<'a>(
        &mut self,
        out: &mut dyn Write,
        cells: impl IntoIterator<Item = Cell<'a>>,
    ) -> io::Result<()> {
        let mut columns = self.columns.iter_mut();
        for cell in cells {
            let width = if matches!(cell, Cell::Points(_)) {
                3
            } else {
                1
            };
            for (axis, column) in columns.by_ref().take(width).enumerate() {
                let mut count = 1;
                match cell {
                    Cell::Number(number) => column.numbers.push(number),
                    Cell::Text(words) => column.texts.push(words.into()),
                    Cell::Points(points) => {
                        count = points.len();
                        column
                            .numbers
                            .extend(points.iter().map(|point| point[axis]));
                        column.continues.push(0);
                        column.continues.extend(std::iter::repeat_n(1, count - 1));
                    }
                    Cell::Empty => {}
                }
                column.present.extend(std::iter::repeat_n(
                    i16::from(!matches!(cell, Cell::Empty)),
                    count,
                ));
                self.held += count;
            }
        }
        if self.held >= GROUP_VALUES {
            self.write_group(out, false)
        } else {
            Ok(())
        }
    }

    pub fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_group(out, true)
    }

    fn write_group(&mut self, out: &mut dyn Write, is_last: bool) -> io::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            empty => {
                let properties = WriterProperties::builder()
                    .set_compression(Compression::SNAPPY)
                    .set_key_value_metadata(Some(vec![units(&self.fields)]))
                    .set_dictionary_enabled(false)
                    .set_statistics_enabled(EnabledStatistics::None);
                empty.insert(SerializedFileWriter::new(
                    Vec::new(),
                    Arc::new(schema(&self.fields)?),
                    Arc::new(properties.build()),
                )?)
            }
        };
        if std::mem::take(&mut self.held) > 0 {
            let mut group = writer.next_row_group()?;
            for column in &mut self.columns {
                let Some(mut chunk) = group.next_column()? else {
                    break;
                };
                let (present, continues) = (
                    Some(&column.present[..]),
                    column.is_list.then_some(&column.continues[..]),
                );
                if column.is_text {
                    chunk.typed::<ByteArrayType>().write_batch(
                        &column.texts,
                        present,
                        continues,
                    )?;
                } else {
                    chunk
                        .typed::<DoubleType>()
                        .write_batch(&column.numbers, present, continues)?;
                }
                chunk.close()?;
                column.numbers.clear();
                column.texts.clear();
                column.present.clear();
                column.continues.clear();
            }
            group.close()?;
        }
        if is_last {
            writer.finish()?;
        }
        let bytes = writer.inner_mut();
        out.write_all(bytes).map(|()| bytes.clear())
    }
}
