//! One compute shader on a device, which a single thread drives for all of a sweep's threads.
//! On OpenGL, wgpu panics when a thread has to wait long for another to finish with the device.

use bytemuck::Pod;

use crate::{Result, gpu};

pub struct Compute {
    /// Of one thread.
    driver: rayon::ThreadPool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::ComputePipeline,
    /// Bound after the items.
    buffers: Vec<wgpu::Buffer>,
}

impl Compute {
    /// Compiles `source`, which reads these `constants`, and may keep so many `scratch_bytes` from one
    /// dispatch to the next.
    pub fn new(
        adapter: &wgpu::Adapter,
        source: &str,
        constants: &[u8],
        scratch_bytes: u64,
    ) -> Result<Self> {
        let driver = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let driver = driver.map_err(gpu::failure)?;
        let (device, queue) = driver.install(|| gpu::open(adapter))?;
        let (pipeline, buffers) = driver.install(|| {
            gpu::guarded(&device, || {
                let mut buffers = vec![storage(&device, &queue, constants)];
                if scratch_bytes > 0 {
                    buffers.push(device.create_buffer(&wgpu::BufferDescriptor {
                        label: None,
                        size: scratch_bytes,
                        usage: wgpu::BufferUsages::STORAGE,
                        mapped_at_creation: false,
                    }));
                }
                Ok((compile(&device, source), buffers))
            })
        })?;
        Ok(Self {
            driver,
            device,
            queue,
            pipeline,
            buffers,
        })
    }

    /// Dispatches so many `groups` until every item is done.
    pub fn run<T: Pod + Send>(
        &self,
        items: &mut [T],
        groups: usize,
        is_done: fn(&T) -> bool,
    ) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        self.driver
            .install(|| gpu::guarded(&self.device, || self.dispatch(items, groups, is_done)))
    }

    #[cfg(test)]
    pub fn lose_device(&self) {
        self.device.destroy();
    }

    fn dispatch<T: Pod>(
        &self,
        items: &mut [T],
        groups: usize,
        is_done: fn(&T) -> bool,
    ) -> Result<()> {
        let buffer = storage(&self.device, &self.queue, bytemuck::cast_slice(items));
        let buffers = [&buffer].into_iter().chain(&self.buffers);
        let entries: Vec<_> = buffers
            .zip(0..)
            .map(|(buffer, binding)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        while !items.iter().all(is_done) {
            let bytes =
                gpu::read_back(&self.device, &self.queue, buffer.size(), |encoder, out| {
                    let mut pass = encoder.begin_compute_pass(&Default::default());
                    pass.set_pipeline(&self.pipeline);
                    pass.set_bind_group(0, &bindings, &[]);
                    pass.dispatch_workgroups(groups as u32, 1, 1);
                    drop(pass);
                    encoder.copy_buffer_to_buffer(&buffer, 0, out, 0, None);
                })?;
            let items: &mut [u8] = bytemuck::cast_slice_mut(items);
            if *items == bytes {
                return Err(gpu::failure("it made no progress"));
            }
            items.copy_from_slice(&bytes);
        }
        Ok(())
    }
}

fn compile(device: &wgpu::Device, source: &str) -> wgpu::ComputePipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("sweep"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("sweep"),
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions {
            // The shaders write all that they read, and DirectX is very slow to compile the zeroing.
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}

fn storage(device: &wgpu::Device, queue: &wgpu::Queue, contents: &[u8]) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
    gpu::filled_buffer(device, queue, usage, contents)
}
