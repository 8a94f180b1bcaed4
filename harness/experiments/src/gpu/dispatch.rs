//! One thread's buffers on the device, and the commands that play some games in them.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use gunnery_engine::{Keys, Purpose, Sampler, Stream};
use wgpu::{Buffer, BufferUsages};

use super::{
    Job,
    constants::{TALLIED_AT_ONCE, WORKGROUP},
    job::Hiding,
    records::DeviceTally,
    sample_check::SAMPLE,
    shader::Kernels,
};
use crate::{Error, cancel, device::Gpu};

/// How long a dispatch should take, with its wait in the queue. A desktop's watchdog allows about two seconds.
const AIM: Duration = Duration::from_millis(50);
/// A dispatch is at most this many times as large as one that has been timed.
const GROWTH: f64 = 8.0;
/// The most memory for one thread's records, whatever the adapter allows.
const MOST_BYTES: u64 = 64 << 20;
/// The size of a `Dispatch`, which is padded like any uniform.
const DISPATCH_BYTES: u64 = 32;

pub(super) struct Dispatcher {
    job: Job,
    seed: u64,
    kernels: Kernels,
    dispatch: Buffer,
    footprints: Buffer,
    records: Buffer,
    tallies: Buffer,
    /// The tallies and then some records, for the CPU to read.
    output: Buffer,
    /// The games that the next dispatch should have, and the most that any may.
    size: u64,
    most: u64,
}

/// What is read back from a dispatch.
pub(super) struct Played {
    /// One for each strategy.
    pub(super) tallies: Vec<DeviceTally>,
    /// The words of the records of each range that was asked for.
    pub(super) records: Vec<Vec<u32>>,
}

impl Dispatcher {
    pub(super) fn new(job: &Job, seed: u64) -> Result<Self, Error> {
        let Job { gpu, layout, .. } = job;
        let (limits, footprints) = (gpu.device.limits(), layout.footprints());
        // The output may hold every record, and the tallies and a sample besides.
        let bytes = MOST_BYTES.min(limits.max_storage_buffer_binding_size).min(limits.max_buffer_size / 2);
        let threads = u64::from(limits.max_compute_workgroups_per_dimension) * WORKGROUP;
        let storage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let dispatcher = Self {
            job: job.clone(),
            seed,
            kernels: Kernels::compile(job)?,
            dispatch: buffer(gpu, BufferUsages::UNIFORM | BufferUsages::COPY_DST, DISPATCH_BYTES),
            footprints: buffer(gpu, storage, footprints.len() as u64),
            records: buffer(gpu, storage, 0),
            tallies: buffer(gpu, storage, (4 * layout.tally() * layout.strategies) as u64),
            output: buffer(gpu, BufferUsages::MAP_READ | BufferUsages::COPY_DST, 0),
            size: SAMPLE,
            most: threads.min(bytes / (4 * layout.record() as u64)),
        };
        gpu.queue.write_buffer(&dispatcher.footprints, 0, &footprints);
        Ok(dispatcher)
    }

    /// As many of the games that are left as the next dispatch should play.
    pub(super) fn next(&self, left: &Range<u64>) -> Range<u64> {
        left.start..left.end.min(left.start + self.size)
    }

    /// Plays the games that [`Self::next`] chose, and reads back their tallies and some ranges among them.
    pub(super) fn play(&mut self, games: &Range<u64>, wanted: &[Range<u64>]) -> Result<Played, Error> {
        let Job { gpu, layout, hiding, .. } = &self.job;
        let (count, record) = (games.end - games.start, 4 * layout.record() as u64);
        let bytes = |games: &Range<u64>| (games.end - games.start) * record;
        let read = self.tallies.size() + wanted.iter().map(bytes).sum::<u64>();
        grow(gpu, &mut self.records, count.next_power_of_two().min(self.most) * record);
        grow(gpu, &mut self.output, read);
        gpu.queue.write_buffer(
            &self.dispatch,
            0,
            [self.seed, games.start, count].map(u64::to_le_bytes).as_flattened(),
        );
        if let Hiding::OnCpu(sampler) = hiding {
            gpu.queue.write_buffer(&self.records, 0, &self.hide_on_cpu(sampler, games)?);
        }

        let mut commands = gpu.device.create_command_encoder(&Default::default());
        commands.clear_buffer(&self.tallies, 0, None);
        self.run_kernels(&mut commands, count);
        commands.copy_buffer_to_buffer(&self.tallies, 0, &self.output, 0, self.tallies.size());
        let mut end = self.tallies.size();
        for range in wanted {
            let start = (range.start - games.start) * record;
            commands.copy_buffer_to_buffer(&self.records, start, &self.output, end, bytes(range));
            end += bytes(range);
        }
        let began = Instant::now();
        let words = gpu.run(commands, &self.output, read)?;
        self.size = next_size(self.size, count, began.elapsed()).min(self.most);

        let mut words = &words[..];
        let mut take = |bytes: u64| words.split_off(..bytes as usize / 4).expect("that much was read");
        let tallies = layout.tallies(take(self.tallies.size()));
        Ok(Played { tallies, records: wanted.iter().map(|range| take(bytes(range)).to_vec()).collect() })
    }

    fn hide_on_cpu(&self, sampler: &Sampler, games: &Range<u64>) -> Result<Vec<u8>, Error> {
        let mut records = Vec::new();
        for (game, key) in games.clone().zip(Keys::new(self.seed, Purpose::Fleet(0), games.start)) {
            if cancel::requested() {
                return Err(Error::Interrupted);
            }
            self.job.layout.write_record(&sampler.sample(game, &mut Stream::new(key)), &mut records);
        }
        Ok(records)
    }

    fn run_kernels(&self, commands: &mut wgpu::CommandEncoder, games: u64) {
        let (gpu, Kernels { hide, play, tally }) = (&self.job.gpu, &self.kernels);
        let buffers = (0..).zip([&self.dispatch, &self.footprints, &self.records, &self.tallies]);
        let entries: Vec<_> = buffers
            .map(|(binding, it)| wgpu::BindGroupEntry { binding, resource: it.as_entire_binding() })
            .collect();
        let bound = wgpu::BindGroupDescriptor { label: None, layout: &gpu.bindings, entries: &entries };
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &gpu.device.create_bind_group(&bound), &[]);
        for kernel in hide.iter().chain(play) {
            pass.set_pipeline(kernel);
            pass.dispatch_workgroups(games.div_ceil(WORKGROUP) as u32, 1, 1);
        }
        pass.set_pipeline(tally);
        pass.dispatch_workgroups(games.div_ceil(TALLIED_AT_ONCE) as u32, play.len() as u32, 1);
    }
}

fn buffer(gpu: &Gpu, usage: BufferUsages, size: u64) -> Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Replaces a buffer that is smaller than this.
fn grow(gpu: &Gpu, small: &mut Buffer, size: u64) {
    if small.size() < size {
        *small = buffer(gpu, small.usage(), size);
    }
}

/// The games for the next dispatch, after one that should have had `size`, had `games` and took this long.
pub(super) fn next_size(size: u64, games: u64, took: Duration) -> u64 {
    let fitting = (games as f64 * AIM.div_duration_f64(took).min(GROWTH)) as u64;
    // The end of a range cuts a dispatch short, and its time is then mostly overhead.
    fitting.max(if took < AIM { size } else { SAMPLE })
}
