//! The JSON Schema of a scene, from the parameter table.

use serde_json::{Value, json};

use super::{AXES, Kind, PARAMETERS, Parameter, Scene, Settings};
use crate::physics::ball::MAX_BALLS;

fn group() -> Value {
    json!({ "type": "object", "properties": {}, "patternProperties": { "\\.": true }, "additionalProperties": false })
}

fn list(item: &Value, length: usize) -> Value {
    json!({ "type": "array", "items": item, "minItems": length, "maxItems": length })
}

fn of_parameter(parameter: &Parameter) -> Value {
    let number = |[low, high]: [f64; 2], whole| json!({ "type": if whole { "integer" } else { "number" }, "minimum": low, "maximum": high });
    let (any, path) = (json!({ "type": "number" }), json!({ "type": "string" }));
    let (mut forms, optional) = match parameter.kind {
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
        Kind::Balls => {
            let mut ball = group();
            ["position", "velocity", "spin"]
                .into_iter()
                .for_each(|name| ball["properties"][name] = list(&any, 3));
            ball["required"] = json!(["position"]);
            (
                vec![json!({ "type": "array", "items": ball, "maxItems": MAX_BALLS - 1 })],
                true,
            )
        }
    };
    forms.extend(optional.then(|| json!({ "type": "null" })));
    let mut schema = if forms.len() == 1 {
        forms.remove(0)
    } else {
        json!({ "anyOf": forms })
    };
    let unit = if parameter.unit.is_empty() {
        String::new()
    } else {
        format!(" Unit: {}.", parameter.unit)
    };
    schema["description"] = json!(format!("{}{unit}", parameter.meaning));
    schema["default"] = parameter.value(&Settings::default());
    schema
}

impl Scene {
    /// The JSON Schema of a scene for editors. It checks the nested keys, and lets dotted ones through.
    pub fn schema() -> Value {
        let mut root = group();
        root["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        root["title"] = json!("A kicklab scene");
        let edit = json!({ "type": "object", "properties": { "t": { "type": "number", "minimum": 0 }, "set": { "type": "object" } }, "required": ["t", "set"], "additionalProperties": false });
        root["properties"] = json!({
            "$schema": { "type": "string" },
            "version": { "const": super::json::VERSION },
            "description": { "type": "string" },
            "chosen": { "type": "array", "items": { "type": "string" } },
            "edits": { "type": "array", "items": edit },
        });
        for parameter in PARAMETERS {
            let place = parameter.key.split('.').fold(&mut root, |parent, name| {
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
}
