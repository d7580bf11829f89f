//! A graphics device without a window, for pictures and for sweeps.

use crate::{Error, Result};

pub fn failure(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!("the graphics adapter failed: {error}"))
}

/// The best adapter there is, a software one included.
pub fn adapter() -> Result<wgpu::Adapter> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
        Error::Failed(
            "there is no graphics adapter; install a Vulkan driver, such as Mesa's software one"
                .into(),
        )
    })
}

pub fn open(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue)> {
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        ..Default::default()
    };
    pollster::block_on(adapter.request_device(&descriptor)).map_err(failure)
}

/// Runs what `fill` encodes, and returns the `size` bytes that it copies into the buffer.
pub fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    size: u64,
    fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("read back"),
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    fill(&mut encoder, &buffer);
    queue.submit([encoder.finish()]);
    let (mapped, waiting) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| {
        drop(mapped.send(result))
    });
    device
        .poll(wgpu::PollType::wait_indefinitely())
        .map_err(failure)?;
    // Another thread's poll may be the one that finishes the mapping.
    waiting.recv().map_err(failure)?.map_err(failure)?;
    Ok(buffer.get_mapped_range(..).map_err(failure)?.to_vec())
}
