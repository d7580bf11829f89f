//! Tests that every shader suits the graphics interfaces that the tests are not run on.

use naga::back::{glsl, hlsl, msl};
use naga::valid::{ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Block, Expression, Function, Handle, Module, Statement, TypeInner};

use crate::study::sweep::gpu::flight_shader;
use crate::study::sweep::gpu_impact;

fn checked(source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let mut validator = Validator::new(ValidationFlags::all(), naga::valid::Capabilities::empty());
    let info = validator.validate(&module).unwrap();
    (module, info)
}

fn shaders() -> [(Module, ModuleInfo); 4] {
    // The first ball fits in workgroup memory, and the second does not.
    let [small, large] = [92, 1442].map(|nodes| gpu_impact::shader(nodes, &Default::default()));
    [crate::render::SHADERS, &small, &large, &flight_shader()].map(checked)
}

#[test]
fn every_shader_translates_for_directx_metal_and_opengl() {
    for (module, info) in shaders() {
        let for_fxc = hlsl::Options {
            shader_model: hlsl::ShaderModel::V5_1,
            ..Default::default()
        };
        let hlsl_names = hlsl::Writer::new(String::new(), &for_fxc, &Default::default())
            .write(&module, &info, None)
            .unwrap()
            .entry_point_names;
        let for_metal = msl::Options {
            lang_version: (2, 0),
            ..Default::default()
        };
        let (_, metal) =
            msl::write_string(&module, &info, &for_metal, &Default::default()).unwrap();
        assert_eq!(
            hlsl_names.iter().flatten().count(),
            module.entry_points.len()
        );
        assert_eq!(
            metal.entry_point_names.iter().flatten().count(),
            module.entry_points.len()
        );

        for entry in &module.entry_points {
            // The oldest that wgpu draws on, and that has compute shaders.
            let versions = match entry.stage {
                naga::ShaderStage::Compute => {
                    [glsl::Version::Desktop(430), glsl::Version::new_gles(310)]
                }
                _ => [glsl::Version::Desktop(330), glsl::Version::new_gles(300)],
            };
            let pipeline = glsl::PipelineOptions {
                shader_stage: entry.stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            for version in versions {
                let options = glsl::Options {
                    version,
                    ..Default::default()
                };
                glsl::Writer::new(
                    String::new(),
                    &module,
                    &info,
                    &options,
                    &pipeline,
                    Default::default(),
                )
                .and_then(|mut writer| writer.write())
                .unwrap_or_else(|error| panic!("{} in {version}: {error}", entry.name));
            }
        }
    }
}

/// What is written to anywhere in `block`.
fn stores(block: &Block) -> Vec<Handle<Expression>> {
    let within = |statement: &Statement| match statement {
        Statement::Store { pointer, .. } => vec![*pointer],
        Statement::Block(inner) => stores(inner),
        Statement::If { accept, reject, .. } => [accept, reject].map(stores).concat(),
        Statement::Loop {
            body, continuing, ..
        } => [body, continuing].map(stores).concat(),
        Statement::Switch { cases, .. } => {
            cases.iter().flat_map(|case| stores(&case.body)).collect()
        }
        _ => Vec::new(),
    };
    block.iter().flat_map(within).collect()
}

/// The functions that write by a variable index to a local other than a plain array. naga
/// translates that, and FXC, DirectX 12's default compiler, then refuses it.
fn refused_by_fxc((module, info): &(Module, ModuleInfo)) -> Vec<String> {
    let helpers = module
        .functions
        .iter()
        .map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let is_refused = |(function, info): &(&Function, &naga::valid::FunctionInfo)| {
        let parent = |pointer: &Handle<Expression>| match function.expressions[*pointer] {
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => Some(base),
            _ => None,
        };
        let is_unaddressable = |pointer: Handle<Expression>| {
            let Expression::Access { base, .. } = function.expressions[pointer] else {
                return false;
            };
            let is_local = info[base].ty.inner_with(&module.types).pointer_space()
                == Some(AddressSpace::Function);
            let is_plain_array = matches!(function.expressions[base], Expression::LocalVariable(local)
                if matches!(module.types[function.local_variables[local].ty].inner, TypeInner::Array { .. }));
            is_local && !is_plain_array
        };
        stores(&function.body)
            .into_iter()
            .flat_map(|pointer| std::iter::successors(Some(pointer), parent))
            .any(is_unaddressable)
    };
    helpers
        .chain(entries)
        .filter(is_refused)
        .flat_map(|(function, _)| function.name.clone())
        .collect()
}

#[test]
fn no_shader_writes_by_a_variable_index_where_fxc_cannot() {
    let examples = checked(
        "struct Holder { items: array<f32, 3> }
         fn to_vector(i: u32) { var v = vec3f(); v[i] = 1.0; }
         fn to_member(i: u32) { var h = Holder(); if i > 0u { h.items[i] = 1.0; } }
         fn to_array(i: u32) { var a = array<vec3f, 3>(); a[i].x = 1.0; }",
    );
    assert_eq!(refused_by_fxc(&examples), ["to_vector", "to_member"]);
    for shader in shaders() {
        assert_eq!(refused_by_fxc(&shader), [""; 0]);
    }
}
