//! The kinds of thing that are drawn, each with its pipeline.

use super::picture::{Facet, Picture, SkinTriangle, Sphere};
use crate::scenery::Rod;

/// It holds colours that are already encoded for display, as egui and PNG both want them.
pub const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;
const ROD: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32, 3 => Float32, 4 => Float32x4];
const SKIN_TRIANGLE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x3, 9 => Uint32x3, 10 => Uint32,
];
const SPHERE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x4, 3 => Uint32, 4 => Uint32];
const FACET: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3,
];
const HALO: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x4];

/// One kind of thing that is drawn. Its shader makes the vertices of each instance.
pub struct Layer {
    /// Its entry points are this, with `_vertex` and `_fragment`.
    name: &'static str,
    pub vertices: u32,
    attributes: &'static [wgpu::VertexAttribute],
    pub instance_size: usize,
    kind: Kind,
    pub instances: for<'a> fn(&'a Picture) -> &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Opaque,
    /// Opaque, and in the shadow map by its entry point with `_shadow`.
    Casting,
    Blended,
}

/// In the order of drawing. The backdrop is one instance, which holds nothing.
pub const LAYERS: [Layer; 8] = [
    Layer {
        name: "backdrop",
        vertices: 3,
        attributes: &[],
        instance_size: 4,
        kind: Kind::Opaque,
        instances: |_| &[0; 4],
    },
    Layer {
        name: "ball",
        vertices: 3 * 4 * 4,
        attributes: SKIN_TRIANGLE,
        instance_size: size_of::<SkinTriangle>(),
        kind: Kind::Opaque,
        instances: |picture| bytemuck::cast_slice(&picture.skin),
    },
    Layer {
        name: "sphere",
        vertices: 6 * 32 * 16,
        attributes: SPHERE,
        instance_size: size_of::<Sphere>(),
        kind: Kind::Opaque,
        instances: |picture| bytemuck::cast_slice(&picture.spheres),
    },
    Layer {
        name: "block",
        vertices: 36,
        attributes: ROD,
        instance_size: size_of::<Rod>(),
        kind: Kind::Opaque,
        instances: |picture| bytemuck::cast_slice(&picture.blocks),
    },
    Layer {
        name: "capsule",
        vertices: 6 * 20 * 13,
        attributes: ROD,
        instance_size: size_of::<Rod>(),
        kind: Kind::Casting,
        instances: |picture| bytemuck::cast_slice(&picture.capsules),
    },
    Layer {
        name: "facet",
        vertices: 3,
        attributes: FACET,
        instance_size: size_of::<Facet>(),
        kind: Kind::Casting,
        instances: |picture| bytemuck::cast_slice(&picture.facets),
    },
    Layer {
        name: "line",
        vertices: 6,
        attributes: ROD,
        instance_size: size_of::<Rod>(),
        kind: Kind::Blended,
        instances: |picture| bytemuck::cast_slice(&picture.lines),
    },
    Layer {
        name: "halo",
        vertices: 6,
        attributes: HALO,
        instance_size: size_of::<[f32; 4]>(),
        kind: Kind::Blended,
        instances: |picture| bytemuck::cast_slice(&picture.halos),
    },
];

impl Layer {
    fn instance_layout(&self) -> wgpu::VertexBufferLayout<'static> {
        wgpu::VertexBufferLayout {
            array_stride: self.instance_size as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: self.attributes,
        }
    }

    /// The one that draws it as the sun sees it, if it casts a shadow.
    pub fn shadow_pipeline(
        &self,
        device: &wgpu::Device,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
    ) -> Option<wgpu::RenderPipeline> {
        (self.kind == Kind::Casting).then(|| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(self.name),
                layout: Some(layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(&format!("{}_shadow", self.name)),
                    compilation_options: Default::default(),
                    buffers: &[Some(self.instance_layout())],
                },
                fragment: None,
                primitive: Default::default(),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        })
    }

    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
    ) -> wgpu::RenderPipeline {
        let blend = (self.kind == Kind::Blended).then_some(wgpu::BlendState::ALPHA_BLENDING);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.name),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("{}_vertex", self.name)),
                compilation_options: Default::default(),
                buffers: &[Some(self.instance_layout())],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&format!("{}_fragment", self.name)),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    blend,
                    ..COLOUR_FORMAT.into()
                })],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(blend.is_none()),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: SAMPLES,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
