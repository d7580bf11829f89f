//! Draws a moment of a run with wgpu. It knows no window: the app and `kicklab render` share it.

mod animation;
mod camera;
mod colour;
mod course;
mod figure;
mod film;
mod flags;
mod framing;
mod globals;
mod image;
mod layers;
mod legend;
mod lens;
mod marks;
mod overlay;
mod patch;
mod people;
mod picture;
mod run;
mod section;
mod shadow;
mod sight;
mod solids;
mod still;

pub use crate::scene::Viewpoint;
pub use crate::scenery::Srgb;
pub use camera::Camera;
pub use colour::{RUN_COLOURS, ramp};
pub use course::Course;
pub use film::{Film, PICTURE_FORMATS};
pub use image::Image;
pub use legend::Legend;
pub use lens::Lens;
pub use overlay::Overlay;
pub use people::RacketPlayer;
pub use picture::Picture;
pub use sight::Sight;

use std::hash::BuildHasher;

use crate::{Result, gpu};
use globals::Globals;
use layers::{COLOUR_FORMAT, DEPTH_FORMAT, LAYERS, SAMPLES};
use shadow::ShadowMap;

pub(crate) const SHADERS: &str = concat!(
    include_str!("../../shaders/common.wgsl"),
    include_str!("../../shaders/ground.wgsl"),
    include_str!("../../shaders/backdrop.wgsl"),
    include_str!("../../shaders/ball.wgsl"),
    include_str!("../../shaders/rods.wgsl"),
    include_str!("../../shaders/facets.wgsl"),
);

/// Draws [`Picture`]s into a texture of its own.
#[derive(Clone)]
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    globals: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    pipelines: [wgpu::RenderPipeline; LAYERS.len()],
    shadow_pipelines: [Option<wgpu::RenderPipeline>; LAYERS.len()],
    shadow_map: ShadowMap,
    targets: Targets,
    /// A hash of what they hold.
    drawn: Option<u64>,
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
        let shadow_map = ShadowMap::new(device);
        let groups = [Some(&binding_layout), Some(&shadow_map.layout)];
        let [shadow_layout, layout] = [&groups[..1], &groups].map(|bind_group_layouts| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADERS.into()),
        });
        Self {
            pipelines: LAYERS
                .each_ref()
                .map(|layer| layer.pipeline(device, &layout, &module)),
            shadow_pipelines: LAYERS
                .each_ref()
                .map(|layer| layer.shadow_pipeline(device, &shadow_layout, &module)),
            shadow_map,
            targets: Targets::new(device, [1, 1]),
            drawn: None,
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
            drawn: None,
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
        })
        .inspect_err(|_| self.drawn = None)?;
        Ok(&self.targets.resolved)
    }

    fn submit(&mut self, picture: &Picture, lens: &Lens, size: [u32; 2]) {
        let size = size.map(|side| side.clamp(1, self.device.limits().max_texture_dimension_2d));
        if size != self.targets.size {
            self.targets = Targets::new(&self.device, size);
        }
        let globals = Globals::new(picture, lens, size);
        let contents = LAYERS.each_ref().map(|layer| (layer.instances)(picture));
        // Most of a window's frames change only a panel.
        let hash =
            rustc_hash::FxBuildHasher.hash_one((size, bytemuck::bytes_of(&globals), contents));
        if self.drawn.replace(hash) == Some(hash) {
            return;
        }
        self.queue
            .write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let instances = LAYERS.each_ref().map(|layer| {
            let (contents, usage) = ((layer.instances)(picture), wgpu::BufferUsages::VERTEX);
            (!contents.is_empty()).then(|| {
                let buffer = gpu::filled_buffer(&self.device, &self.queue, usage, contents);
                (buffer, (contents.len() / layer.instance_size) as u32)
            })
        });
        let draw = |pass: &mut wgpu::RenderPass, pipelines: [Option<&_>; LAYERS.len()]| {
            pass.set_bind_group(0, &self.bindings, &[]);
            for ((layer, pipeline), instances) in LAYERS.iter().zip(pipelines).zip(&instances) {
                if let (Some(pipeline), Some((buffer, count))) = (pipeline, instances) {
                    pass.set_pipeline(pipeline);
                    pass.set_vertex_buffer(0, buffer.slice(..));
                    pass.draw(0..layer.vertices, 0..*count);
                }
            }
        };
        draw(
            &mut self.shadow_map.begin(&mut encoder),
            self.shadow_pipelines.each_ref().map(Option::as_ref),
        );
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
        pass.set_bind_group(1, &self.shadow_map.bindings, &[]);
        draw(&mut pass, self.pipelines.each_ref().map(Some));
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
