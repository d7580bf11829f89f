//! The shadow map: the depth of the solids and the people, as the sun sees them.

use nalgebra::{Matrix4, RowVector4};

use super::layers::DEPTH_FORMAT;
use super::picture::Picture;
use crate::Vec3;
use crate::physics::solid::Bounds;

/// In texels, as in `shaders/common.wgsl`.
const SIDE: u32 = 2048;
/// Toward the sun, as in that shader.
const SUN: Vec3 = Vec3::new(-0.40, -0.44, 0.804);
/// What is farther than this from the ball casts no shadow, m. It keeps the texels small.
const REACH: f64 = 40.0;
/// The map's edges lie on a grid of this, m, so that a still shadow does not crawl.
const GRID: f64 = 1.0;

#[derive(Clone)]
pub struct ShadowMap {
    depths: wgpu::TextureView,
    pub layout: wgpu::BindGroupLayout,
    pub bindings: wgpu::BindGroup,
}

impl ShadowMap {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("shadow map"),
            size: wgpu::Extent3d {
                width: SIDE,
                height: SIDE,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: DEPTH_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let depths = texture.create_view(&Default::default());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let depth_texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[entry(0, depth_texture), entry(1, comparison)],
        });
        let bound = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &[
                bound(0, wgpu::BindingResource::TextureView(&depths)),
                bound(1, wgpu::BindingResource::Sampler(&sampler)),
            ],
        });
        Self {
            depths,
            layout,
            bindings,
        }
    }

    /// Clears it, and starts the pass that fills it.
    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depths,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}

/// The projection that just holds what casts a shadow in `picture`, and the side of a texel, m.
pub fn sun_view(picture: &Picture) -> (Matrix4<f64>, f64) {
    let across = SUN.cross(&Vec3::z()).normalize();
    let axes = [across, SUN.cross(&across), -SUN];
    let seen = |point: Vec3| Vec3::from(axes.map(|axis| axis.dot(&point)));
    let ends =
        (picture.capsules.iter()).flat_map(|rod| [rod.start, rod.end].map(|end| (end, rod.radius)));
    let corners = (picture.facets.iter()).flat_map(|facet| facet.corners.map(|[at, _]| (at, 0.0)));
    let casters = ends.chain(corners).map(|(point, radius)| {
        Bounds::around(seen(point.map(f64::from).into()), f64::from(radius) + 0.05)
    });
    let (casters, near) = (
        casters.reduce(Bounds::union),
        Bounds::around(seen(picture.focus), REACH),
    );
    let casters = casters.filter(|it| it.overlaps(&near)).unwrap_or(near);
    let low = (casters.low.sup(&near.low) / GRID).map(f64::floor) * GRID;
    let size = (casters.high.inf(&near.high) / GRID).map(f64::ceil) * GRID - low;
    let row = |axis: usize, from: f64| {
        let scale = (1.0 - from) / size[axis];
        let row = (axes[axis] * scale).push(from - low[axis] * scale);
        row.transpose()
    };
    let last = RowVector4::new(0.0, 0.0, 0.0, 1.0);
    (
        Matrix4::from_rows(&[row(0, -1.0), row(1, -1.0), row(2, 0.0), last]),
        size.x.max(size.y) / f64::from(SIDE),
    )
}
