//! An open GPU, which threads and experiments share.

use std::{
    collections::HashMap,
    fmt,
    sync::{Arc, Mutex, OnceLock, PoisonError, mpsc},
    time::Duration,
};

use wgpu::{BufferBindingType, ComputePipeline, DeviceType, Features};

use crate::{Error, arena, cancel, message::set};

/// How often a thread that waits for the GPU looks whether it should stop.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A sweep compiles new kernels for each set of rules, so they cannot all be kept.
const MOST_KERNELS: usize = 256;

/// The bindings of `gpu/shaders/kernels/buffers.wgsl`.
const BINDINGS: [BufferBindingType; 4] = [
    BufferBindingType::Uniform,
    BufferBindingType::Storage { read_only: true },
    BufferBindingType::Storage { read_only: false },
    BufferBindingType::Storage { read_only: false },
];

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) bindings: wgpu::BindGroupLayout,
    name: Arc<str>,
    /// By their source.
    kernels: Arc<Mutex<HashMap<String, ComputePipeline>>>,
    /// The first thing to go wrong. Nothing that the device computes is used after that.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the adapter with this number.
    pub(crate) fn open(number: usize) -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = choose(&instance, number)?;
        let name = describe(&adapter.get_info());
        let needs = wgpu::DeviceDescriptor {
            required_features: adapter.features() & Features::SHADER_INT64,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&needs)).map_err(|error| {
            bad_input!("cannot open {name}: {error}\nupdate its driver, or use ", set("device", "cpu"))
        })?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |reason, message| {
            drop(on_loss.set(format!("the device was lost ({reason:?}) {message}")));
        });
        let bindings = bindings(&device);
        Ok(Self { device, queue, bindings, name: name.into(), kernels: Arc::default(), failure })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The most bits in a bitboard, which is a vector of four words.
    pub(crate) fn widest_bitboard(&self) -> usize {
        if self.device.features().contains(Features::SHADER_INT64) { 256 } else { 128 }
    }

    /// The kernel with this source. One thread compiles it while the others wait.
    pub(crate) fn kernel(&self, source: String) -> Result<ComputePipeline, Error> {
        let mut kernels = self.kernels.lock().unwrap_or_else(PoisonError::into_inner);
        if kernels.len() == MOST_KERNELS {
            kernels.clear();
        }
        let kernel = kernels.entry(source).or_insert_with_key(|source| self.compile(source)).clone();
        self.check().map(|()| kernel)
    }

    fn compile(&self, source: &str) -> ComputePipeline {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.bindings)],
            ..Default::default()
        });
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module: &module,
            entry_point: None,
            // The one kernel that has such memory clears it itself.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }

    /// Runs some commands, and returns the first words that they leave in a buffer.
    pub(crate) fn run(
        &self,
        commands: wgpu::CommandEncoder,
        output: &wgpu::Buffer,
        bytes: u64,
    ) -> Result<Vec<u32>, Error> {
        let submission = self.queue.submit([commands.finish()]);
        let (sender, mapped) = mpsc::channel();
        output.map_async(wgpu::MapMode::Read, ..bytes, move |result| drop(sender.send(result)));
        let wait = wgpu::PollType::Wait { submission_index: submission, timeout: Some(POLL_INTERVAL) };
        // Another thread's poll may be the one that sends the message.
        let mapping = loop {
            // wgpu's poll panics if that is where a device is lost. A timeout only means another round.
            let polled = arena::catch(|| Ok(self.device.poll(wait.clone())));
            self.check()?;
            match (polled, mapped.try_recv()) {
                (Err(panic), _) => return Err(self.failed(panic)),
                (_, Ok(mapping)) => break mapping,
                (_, Err(mpsc::TryRecvError::Disconnected)) => return Err(self.failed("it gave no result")),
                _ if cancel::requested() => return Err(Error::Interrupted),
                _ => {}
            }
        };
        mapping.map_err(|error| self.failed(error))?;
        let view = output.get_mapped_range(..bytes).map_err(|error| self.failed(error))?;
        let words = view.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        drop(view);
        output.unmap();
        self.check().map(|()| words)
    }

    fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |failure| Err(self.failed(failure.trim())))
    }

    fn failed(&self, cause: impl fmt::Display) -> Error {
        Error::Failed(message!(
            self.name(),
            " failed: {cause}\nany games that were saved are kept: the same command goes on from them, also with ",
            set("device", "cpu")
        ))
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gpu").field(&self.name).finish()
    }
}

/// Adapters are numbered from 0: cards before built-in GPUs, software last, and otherwise in the driver's order.
fn choose(instance: &wgpu::Instance, number: usize) -> Result<wgpu::Adapter, Error> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    if adapters.is_empty() {
        return Err(bad_input!(
            "no GPU adapter was found: install the GPU's Vulkan driver and the Vulkan loader, or use ",
            set("device", "cpu")
        ));
    }
    adapters.get(number).cloned().ok_or_else(|| {
        let line =
            |(number, it): (usize, &wgpu::Adapter)| format!("\n  gpu:{number}  {}", describe(&it.get_info()));
        let list: String = adapters.iter().enumerate().map(line).collect();
        Error::input(format!("this machine has no gpu:{number}; choose from:{list}"))
    })
}

fn describe(wgpu::AdapterInfo { name, backend, device_type, .. }: &wgpu::AdapterInfo) -> String {
    let warning = if *device_type == DeviceType::Cpu { ", software and not a GPU" } else { "" };
    format!("{name} [{backend:?}{warning}]")
}

fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(BINDINGS).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
