//! The JSON Schema of a scene, from the parameter table.

use serde_json::{Value, json};

use super::kind::CORNER;
use super::{AXES, Kind, PARAMETERS, Parameter, Scene};

fn group() -> Value {
    json!({ "type": "object", "properties": {}, "patternProperties": { "\\.": true }, "additionalProperties": false })
}

fn list(item: &Value, length: usize) -> Value {
    json!({ "type": "array", "items": item, "minItems": length, "maxItems": length })
}

/// An object with each of `parameters` at its key, less the `prefix`.
fn object(prefix: &str, parameters: impl Iterator<Item = &'static Parameter>) -> Value {
    let (mut root, mut inner) = (group(), None);
    for parameter in parameters {
        let Some(path) = parameter.key.strip_prefix(prefix) else {
            continue;
        };
        // An optional group holds the keys that follow it.
        if inner
            .as_ref()
            .is_some_and(|inner| parameter.key.starts_with(inner))
        {
            continue;
        }
        if matches!(parameter.kind, Kind::Group) {
            inner = Some(format!("{}.", parameter.key));
        }
        let place = path.split('.').fold(&mut root, |parent, name| {
            let child = &mut parent["properties"][name];
            if child.is_null() {
                *child = group();
            }
            child
        });
        *place = of_parameter(parameter);
    }
    root
}

fn of_kind(key: &str, kind: Kind) -> Value {
    let number = |[low, high]: [f64; 2], whole| json!({ "type": if whole { "integer" } else { "number" }, "minimum": low, "maximum": high });
    let (any, path) = (json!({ "type": "number" }), json!({ "type": "string" }));
    let (mut forms, optional) = match kind {
        Kind::Number {
            limits,
            whole,
            optional,
            ..
        } => (vec![number(limits, whole)], optional),
        Kind::Vector {
            limits, optional, ..
        } => {
            let (part, mut parts) = (number(limits, false), group());
            AXES.into_iter()
                .for_each(|axis| parts["properties"][axis] = part.clone());
            (vec![list(&part, 3), parts], optional)
        }
        Kind::Flag => (vec![json!({ "type": "boolean" })], false),
        Kind::Choice(words) => (vec![json!({ "enum": words })], false),
        Kind::Curve(_) => (
            vec![json!({ "type": "array", "items": list(&any, 2) }), path],
            true,
        ),
        Kind::Mesh => (
            vec![
                json!({ "type": "object", "required": ["vertices", "faces"] }),
                path,
            ],
            true,
        ),
        Kind::Corners => (
            vec![list(&json!(of_kind(key, CORNER)["anyOf"][0]), 4)],
            false,
        ),
        Kind::Name => (
            vec![json!({ "type": "string", "minLength": 1, "maxLength": super::names::MAX_NAME })],
            false,
        ),
        Kind::Group => (vec![object(&format!("{key}."), PARAMETERS.iter())], true),
        Kind::List(items) => {
            let mut item = object(&format!("{key}.N."), PARAMETERS.iter());
            item["required"] = items.required().into_iter().collect();
            (
                vec![json!({ "type": "array", "items": item, "maxItems": items.limit() })],
                true,
            )
        }
    };
    forms.extend(optional.then(|| json!({ "type": "null" })));
    if forms.len() == 1 {
        forms.remove(0)
    } else {
        json!({ "anyOf": forms })
    }
}

fn of_parameter(parameter: &Parameter) -> Value {
    let mut schema = of_kind(parameter.key, parameter.kind);
    let unit = if parameter.unit.is_empty() {
        String::new()
    } else {
        format!(" Unit: {}.", parameter.unit)
    };
    schema["description"] = json!(format!("{}{unit}", parameter.meaning));
    schema["default"] = parameter.default.clone();
    schema
}

impl Scene {
    /// The JSON Schema of a scene for editors. It checks the nested keys, and lets dotted ones through.
    pub fn schema() -> Value {
        let mut root = group();
        root["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        root["title"] = json!("A kicklab scene");
        let object_only = json!({ "type": "object" });
        let edit = json!({ "type": "object", "properties": { "t": { "type": "number", "minimum": 0 }, "set": object_only, "apply_impulse": object_only, "drive_solid": object_only, "place_solid": object_only }, "required": ["t"], "minProperties": 2, "additionalProperties": false });
        root["properties"] = json!({
            "$schema": { "type": "string" },
            "version": { "type": "integer", "minimum": 1, "maximum": super::json::VERSION },
            "description": { "type": "string" },
            "presentation": super::Presentation::schema(),
            "chosen": { "type": "array", "items": { "type": "string" } },
            "left_out": { "type": "array", "items": { "type": "string" } },
            "edits": { "type": "array", "items": edit },
        });
        let mut keys = object("", Parameter::plain());
        for (name, schema) in keys["properties"].as_object_mut().into_iter().flatten() {
            root["properties"][name] = schema.take();
        }
        root
    }
}
