//! The numbers of a glTF: its buffers, their views, and the accessors that read those.

use std::borrow::Cow;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde::Deserialize;

use crate::error::bad_input;
use crate::scene::file;
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Storage {
    accessors: Vec<Accessor>,
    buffer_views: Vec<View>,
    buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: Option<usize>,
    #[serde(default)]
    byte_offset: usize,
    component_type: u32,
    #[serde(default)]
    normalized: bool,
    count: usize,
    sparse: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct View {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: Option<usize>,
}

#[derive(Deserialize)]
struct Buffer {
    uri: Option<String>,
}

/// Reads a number from the start of some bytes.
type Decoder = fn(&[u8]) -> f64;

/// A file's buffers. Each is loaded when it is first read, as most hold only textures or motion.
pub struct Buffers<'a> {
    storage: &'a Storage,
    binary: &'a [u8],
    folder: &'a Path,
    loaded: Vec<Option<Cow<'a, [u8]>>>,
}

pub fn broken(cause: impl std::fmt::Display) -> Error {
    bad_input!("broken glTF: {cause}; export it again")
}

pub fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    (list.get(index)).ok_or_else(|| broken(format!("it has no {what} {index}")))
}

impl<'a> Buffers<'a> {
    /// `binary` is a `.glb`'s own chunk.
    pub fn new(storage: &'a Storage, binary: &'a [u8], folder: &'a Path) -> Self {
        Self {
            storage,
            binary,
            folder,
            loaded: vec![None; storage.buffers.len()],
        }
    }

    /// The elements of the accessor at `index`, of `N` numbers each.
    pub fn read<const N: usize>(&mut self, index: usize) -> Result<Vec<[f64; N]>> {
        let accessor = item(&self.storage.accessors, index, "accessor")?;
        let Some(view) = accessor.buffer_view.filter(|_| accessor.sparse.is_none()) else {
            return Err(bad_input!(
                "accessor {index} is sparse or compressed; export the file without either"
            ));
        };
        // The size in bytes, the greatest value, and how to read one.
        let (size, greatest, number): (usize, f64, Decoder) = match accessor.component_type {
            5120 => (1, 127.0, |at| at[0].cast_signed().into()),
            5121 => (1, 255.0, |at| at[0].into()),
            5122 => (2, 32767.0, |at| i16::from_le_bytes([at[0], at[1]]).into()),
            5123 => (2, 65535.0, |at| u16::from_le_bytes([at[0], at[1]]).into()),
            5125 => (4, 1.0, |at| {
                u32::from_le_bytes([at[0], at[1], at[2], at[3]]).into()
            }),
            5126 => (4, 1.0, |at| {
                f32::from_le_bytes([at[0], at[1], at[2], at[3]]).into()
            }),
            other => return Err(broken(format!("{other} is no type of number"))),
        };
        let unit = if accessor.normalized { greatest } else { 1.0 };
        let view = item(&self.storage.buffer_views, view, "buffer view")?;
        let stride = view.byte_stride.unwrap_or(0).max(N * size);
        let bytes = (self.buffer(view.buffer)?.get(view.byte_offset..))
            .and_then(|rest| rest.get(accessor.byte_offset..view.byte_length));
        let elements: Vec<[f64; N]> = (bytes.unwrap_or_default().chunks(stride))
            .take(accessor.count)
            .filter(|element| element.len() >= N * size)
            .map(|element| std::array::from_fn(|part| number(&element[part * size..]) / unit))
            .collect();
        if elements.len() < accessor.count {
            return Err(broken(format!(
                "accessor {index} runs past the end of its buffer"
            )));
        }
        Ok(elements)
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8]> {
        let uri = &item(&self.storage.buffers, index, "buffer")?.uri;
        let bytes = match (self.loaded[index].take(), uri) {
            (Some(bytes), _) => bytes,
            (None, Some(uri)) => load(uri, self.folder)?.into(),
            (None, None) => self.binary.into(),
        };
        Ok(self.loaded[index].insert(bytes))
    }
}

fn load(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let text = data.split_once(',').map_or(data, |(_, text)| text);
        return (BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='))).map_err(broken);
    }
    let name = unescaped(uri);
    file::read_bytes(&folder.join(&name), file::DATA_LIMIT)
        .map_err(|error| error.within(format_args!("its buffer `{name}`, which belongs beside it")))
}

/// Undoes a URI's `%20` and the like.
fn unescaped(uri: &str) -> String {
    let mut parts = uri.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match (part.get(..2)).and_then(|code| u8::from_str_radix(code, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend("%".bytes().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
