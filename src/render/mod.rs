//! Draws a moment of a run with wgpu. It knows no window: the app and `kicklab render` share it.

mod animation;
mod camera;
mod colour;
mod figures;
mod globals;
mod overlay;
mod picture;
mod still;

pub use crate::scenery::Srgb;
pub use animation::{Film, PICTURE_FORMATS};
pub use camera::{Camera, Lens, Viewpoint};
pub use colour::{RUN_COLOURS, ramp};
pub use overlay::{ARROWS, Legend, Overlay};
pub use picture::{Picture, Sight};
pub use still::Image;

use crate::scenery::Rod;
use crate::{Result, gpu};
use globals::Globals;
use picture::{SkinTriangle, Sphere};

/// It holds colours that are already encoded for display, as egui and PNG both want them.
const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;
pub(crate) const SHADERS: &str = concat!(
    include_str!("../../shaders/common.wgsl"),
    include_str!("../../shaders/ground.wgsl"),
    include_str!("../../shaders/backdrop.wgsl"),
    include_str!("../../shaders/ball.wgsl"),
    include_str!("../../shaders/rods.wgsl"),
);
const ROD: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32, 3 => Float32, 4 => Float32x4];
const SKIN_TRIANGLE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Float32x3, 9 => Uint32x3,
];
const SPHERE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x4, 3 => Uint32, 4 => Uint32];

/// One kind of thing that is drawn. Its shader makes the vertices of each instance.
struct Layer {
    /// Its entry points are this, with `_vertex` and `_fragment`.
    name: &'static str,
    vertices: u32,
    attributes: &'static [wgpu::VertexAttribute],
    instance_size: usize,
    is_solid: bool,
    instances: for<'a> fn(&'a Picture) -> &'a [u8],
}

/// In the order of drawing. The backdrop is one instance, which holds nothing.
const LAYERS: [Layer; 6] = [
    Layer {
        name: "backdrop",
        vertices: 3,
        attributes: &[],
        instance_size: 4,
        is_solid: true,
        instances: |_| &[0; 4],
    },
    Layer {
        name: "ball",
        vertices: 3 * 4 * 4,
        attributes: SKIN_TRIANGLE,
        instance_size: size_of::<SkinTriangle>(),
        is_solid: true,
        instances: |picture| bytemuck::cast_slice(&picture.skin),
    },
    Layer {
        name: "sphere",
        vertices: 6 * 32 * 16,
        attributes: SPHERE,
        instance_size: size_of::<Sphere>(),
        is_solid: true,
        instances: |picture| bytemuck::cast_slice(&picture.spheres),
    },
    Layer {
        name: "block",
        vertices: 36,
        attributes: ROD,
        instance_size: size_of::<Rod>(),
        is_solid: true,
        instances: |picture| bytemuck::cast_slice(&picture.blocks),
    },
    Layer {
        name: "capsule",
        vertices: 6 * 20 * 13,
        attributes: ROD,
        instance_size: size_of::<Rod>(),
        is_solid: true,
        instances: |picture| bytemuck::cast_slice(&picture.capsules),
    },
    Layer {
        name: "line",
        vertices: 6,
        attributes: ROD,
        instance_size: size_of::<Rod>(),
        is_solid: false,
        instances: |picture| bytemuck::cast_slice(&picture.lines),
    },
];

/// Draws [`Picture`]s into a texture of its own.
#[derive(Clone)]
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    globals: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    pipelines: [wgpu::RenderPipeline; LAYERS.len()],
    targets: Targets,
}

#[derive(Clone)]
struct Targets {
    size: [u32; 2],
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    resolved: wgpu::TextureView,
}

impl Targets {
    fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let texture = |format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d {
                    width: size[0],
                    height: size[1],
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: Usage::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            device
                .create_texture(&descriptor)
                .create_view(&Default::default())
        };
        Self {
            size,
            samples: texture(COLOUR_FORMAT, SAMPLES, Usage::empty()),
            depth: texture(DEPTH_FORMAT, SAMPLES, Usage::empty()),
            resolved: texture(COLOUR_FORMAT, 1, Usage::TEXTURE_BINDING | Usage::COPY_SRC),
        }
    }
}

impl Renderer {
    /// Compiles the shaders for a device.
    ///
    /// # Errors
    /// The device cannot run them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        gpu::guarded(device, || Ok(Self::compile(device, queue)))
    }

    fn compile(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let globals = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("globals"),
            size: size_of::<Globals>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let binding_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &binding_layout,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: globals.as_entire_binding(),
            }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&binding_layout)],
            ..Default::default()
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADERS.into()),
        });
        Self {
            pipelines: LAYERS
                .each_ref()
                .map(|layer| layer.pipeline(device, &layout, &module)),
            targets: Targets::new(device, [1, 1]),
            device: device.clone(),
            queue: queue.clone(),
            globals,
            bindings,
        }
    }

    /// Another renderer with the same shaders and a texture of its own.
    #[must_use]
    pub fn twin(&self) -> Self {
        Self {
            targets: Targets::new(&self.device, [1, 1]),
            ..self.clone()
        }
    }

    /// Draws at `size` pixels, or as near as the device allows, and returns the texture.
    ///
    /// # Errors
    /// The device is out of memory, or lost.
    pub fn draw(
        &mut self,
        picture: &Picture,
        lens: &Lens,
        size: [u32; 2],
    ) -> Result<&wgpu::TextureView> {
        gpu::guarded(&self.device.clone(), || {
            self.submit(picture, lens, size);
            Ok(())
        })?;
        Ok(&self.targets.resolved)
    }

    fn submit(&mut self, picture: &Picture, lens: &Lens, size: [u32; 2]) {
        let size = size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        if size != self.targets.size {
            self.targets = Targets::new(&self.device, size);
        }
        self.queue.write_buffer(
            &self.globals,
            0,
            bytemuck::bytes_of(&Globals::new(picture, lens, size)),
        );
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.targets.samples,
                depth_slice: None,
                resolve_target: Some(&self.targets.resolved),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.targets.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bindings, &[]);
        for (layer, pipeline) in LAYERS.iter().zip(&self.pipelines) {
            let contents = (layer.instances)(picture);
            if contents.is_empty() {
                continue;
            }
            let usage = wgpu::BufferUsages::VERTEX;
            let instances = gpu::filled_buffer(&self.device, &self.queue, usage, contents);
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.draw(
                0..layer.vertices,
                0..(contents.len() / layer.instance_size) as u32,
            );
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}

impl Layer {
    fn pipeline(
        &self,
        device: &wgpu::Device,
        layout: &wgpu::PipelineLayout,
        module: &wgpu::ShaderModule,
    ) -> wgpu::RenderPipeline {
        let instances = wgpu::VertexBufferLayout {
            array_stride: self.instance_size as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: self.attributes,
        };
        let blend = (!self.is_solid).then_some(wgpu::BlendState::ALPHA_BLENDING);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.name),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("{}_vertex", self.name)),
                compilation_options: Default::default(),
                buffers: &[Some(instances)],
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
                depth_write_enabled: Some(self.is_solid),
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
