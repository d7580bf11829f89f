//! A graphics device without a window, for pictures and for sweeps.

use std::panic::{AssertUnwindSafe, catch_unwind};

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

/// Does some `work` on a device, and turns whatever goes wrong there into an error. Left alone,
/// wgpu panics at a shader that does not compile, at a lack of memory and at a lost device.
pub fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|kind| device.push_error_scope(kind));
    let done = catch_unwind(AssertUnwindSafe(work));
    let errors = scopes.into_iter().rev();
    let errors = Vec::from_iter(errors.filter_map(|scope| pollster::block_on(scope.pop())));
    match errors.first() {
        Some(error) => Err(failure(error)),
        None => done.unwrap_or_else(|_| Err(failure("its driver gave up, as shown above"))),
    }
}

/// A buffer that holds `contents`.
pub fn filled_buffer(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    usage: wgpu::BufferUsages,
    contents: &[u8],
) -> wgpu::Buffer {
    // wgpu's own helper maps the buffer, and panics if it could not be made.
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: contents.len() as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    queue.write_buffer(&buffer, 0, contents);
    buffer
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
    waiting.try_recv().map_err(failure)?.map_err(failure)?;
    Ok(buffer.get_mapped_range(..).map_err(failure)?.to_vec())
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// An adapter, if there is one. In CI there has to be.
    pub fn adapter_or_skip() -> Option<wgpu::Adapter> {
        let found = adapter();
        assert!(found.is_ok() || std::env::var_os("CI").is_none());
        found.ok()
    }

    #[test]
    fn a_shader_that_does_not_compile_and_a_buffer_past_the_limit_are_errors() {
        let Some(adapter) = adapter_or_skip() else {
            return;
        };
        let (device, queue) = open(&adapter).unwrap();
        let broken = guarded(&device, || {
            Ok(device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl("fn f() { missing(); }".into()),
            }))
        });
        assert!(broken.unwrap_err().to_string().contains("missing"));
        let size = device.limits().max_buffer_size + 4;
        let huge = guarded(&device, || read_back(&device, &queue, size, |_, _| {}));
        assert!(huge.unwrap_err().to_string().contains("adapter failed"));
    }
}
