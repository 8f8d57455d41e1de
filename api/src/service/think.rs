//! Where the engine thinks. Long thoughts have threads behind bounded queues, so that the async workers stay free.

use std::num::NonZeroU16;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;
use std::{io, thread};

use crossbeam_channel::Sender;
use prometheus_client::metrics::{counter::Counter, gauge::Gauge, histogram::Histogram};
use schnapps_engine::Level;
use tokio::sync::oneshot;

use crate::http::problem::{Code, Problem};
use crate::service::metrics::Metrics;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct ThinkArgs {
    /// Threads for `master` moves, and as many again for analyses [default: half the cores]
    #[arg(long, env = "SCHNAPPS_THINK_THREADS", value_name = "N")]
    think_threads: Option<NonZeroU16>,
    /// `master` moves that may wait for a thread, and as many analyses
    #[arg(long, env = "SCHNAPPS_THINK_QUEUE", value_name = "N", default_value = "128")]
    think_queue: NonZeroU16,
}

/// Each kind of work has its own lane, so a flood of one kind does not queue in front of another.
pub struct Thinkers {
    /// The think time of the levels that need no lane.
    quick: Histogram,
    master: Lane,
    /// Analyses, hints and reviews.
    pub analysis: Lane,
}

impl Thinkers {
    pub fn start(args: &ThinkArgs, metrics: &Metrics) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = args.think_threads.map_or(cores.div_ceil(2), |threads| threads.get().into());
        let queue = args.think_queue.get().into();
        Ok(Self {
            quick: metrics.think_seconds.get_or_create_owned(&[("lane", "quick")]),
            master: Lane::start("master", threads, queue, metrics)?,
            analysis: Lane::start("analysis", threads, queue, metrics)?,
        })
    }

    /// Does work that has the computer move at this level. Below `master` it is done on the spot, as
    /// a move takes less time than handing it to another thread.
    pub async fn play<T: Send + 'static>(
        &self,
        level: Level,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        if level == Level::Master { self.master.run(work).await } else { think(&self.quick, work).ok_or_else(failed) }
    }
}

/// Does the work and times it. A panic fails its own request, and must not take the thread with it.
fn think<T>(seconds: &Histogram, work: impl FnOnce() -> T) -> Option<T> {
    let start = Instant::now();
    let result = catch_unwind(AssertUnwindSafe(work));
    seconds.observe(start.elapsed().as_secs_f64());
    result.ok()
}

fn failed() -> Problem {
    Code::Internal.because("the engine failed, and nothing has changed")
}

type Job = Box<dyn FnOnce() + Send>;

/// A queue and its threads, which end when it is dropped.
pub struct Lane {
    queue: Sender<(Instant, Job)>,
    length: Gauge,
    refusals: Counter,
}

impl Lane {
    fn start(name: &'static str, threads: usize, capacity: usize, metrics: &Metrics) -> io::Result<Self> {
        let (queue, jobs) = crossbeam_channel::bounded::<(Instant, Job)>(capacity);
        let label = [("lane", name)];
        let length = metrics.queue_length.get_or_create_owned(&label);
        let waited: Histogram = metrics.queue_seconds.get_or_create_owned(&label);
        let thought: Histogram = metrics.think_seconds.get_or_create_owned(&label);
        for _ in 0..threads {
            let (jobs, length, waited, thought) = (jobs.clone(), length.clone(), waited.clone(), thought.clone());
            thread::Builder::new().name(format!("think-{name}")).spawn(move || {
                for (queued, job) in jobs {
                    length.dec();
                    waited.observe(queued.elapsed().as_secs_f64());
                    think(&thought, job);
                }
            })?;
        }
        Ok(Self { queue, length, refusals: metrics.queue_refusals.get_or_create_owned(&label) })
    }

    /// Does the work on one of the lane's threads, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
        let (reply, answer) = oneshot::channel();
        let job = move || {
            if !reply.is_closed() {
                let _ = reply.send(work());
            }
        };
        self.length.inc();
        if self.queue.try_send((Instant::now(), Box::new(job))).is_err() {
            self.length.dec();
            self.refusals.inc();
            return Err(Code::Overloaded.because("too many requests wait for the engine: resend this one shortly"));
        }
        answer.await.map_err(|_| failed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_its_own_request_and_the_thread_goes_on() {
        let args = ThinkArgs { think_threads: Some(NonZeroU16::MIN), think_queue: NonZeroU16::MIN };
        let thinkers = Thinkers::start(&args, &Metrics::new()).unwrap();
        for level in [Level::Expert, Level::Master] {
            assert_eq!(thinkers.play(level, || panic!("on purpose")).await.unwrap_err().code(), "internal_error");
            assert_eq!(thinkers.play(level, || 66).await.unwrap(), 66);
        }
    }
}
