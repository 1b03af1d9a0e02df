//! Runs a list of tasks on several threads. A task waits only for those that make its operands, and a ciphertext is
//! dropped after its last reader. The threads share the server key, and TFHE-rs keeps its buffers for each thread.

use shared::parameters::{AHEAD_PER_THREAD, Ciphertext};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex};

/// This stands for a ciphertext that may not have been made yet.
#[derive(Clone, Copy)]
pub struct Value(usize);

type Work<'a> = Box<dyn FnOnce(&[&Ciphertext]) -> Vec<Ciphertext> + Send + 'a>;

#[derive(Default)]
struct Variable {
    held: Option<Arc<Ciphertext>>,
    /// An input has no task that makes it.
    maker: Option<usize>,
    uses: usize,
}

#[derive(Default)]
struct Task<'a> {
    work: Option<Work<'a>>,
    operands: Vec<Value>,
    first_result: usize,
    followers: Vec<usize>,
    waits: usize,
    /// All the tasks before this place must have ended.
    not_before: usize,
    /// So many of its results are still needed.
    holds: usize,
    has_ended: bool,
}

#[derive(Default)]
pub struct Tasks<'a> {
    inputs: std::vec::IntoIter<Ciphertext>,
    outputs: Vec<Value>,
    variables: Vec<Variable>,
    all: Vec<Task<'a>>,
    ready: BinaryHeap<Reverse<usize>>,
    last_alone: usize,
    /// This is the first task that has not ended, and `held_ahead` counts the live results from there on.
    oldest: usize,
    held_ahead: usize,
}

impl<'a> Tasks<'a> {
    pub fn new(inputs: Vec<Ciphertext>) -> Self {
        Self { inputs: inputs.into_iter(), ..Self::default() }
    }

    /// Inputs and outputs are in the order of the client's layout.
    pub fn input(&mut self) -> Value {
        let held = Some(Arc::new(self.inputs.next().expect("the inputs are cut short")));
        self.variables.push(Variable { held, ..Variable::default() });
        Value(self.variables.len() - 1)
    }

    pub fn output(&mut self, value: Value) {
        self.variables[value.0].uses += 1;
        self.outputs.push(value);
    }

    #[inline(never)]
    pub fn add_any(&mut self, operands: &[Value], results: usize, work: Work<'a>) -> Vec<Value> {
        let (place, first_result) = (self.all.len(), self.variables.len());
        let mut waits = 0;
        for operand in operands {
            self.variables[operand.0].uses += 1;
            if let Some(maker) = self.variables[operand.0].maker {
                self.all[maker].followers.push(place);
                waits += 1;
            }
        }
        if waits == 0 {
            self.ready.push(Reverse(place));
        }
        let (work, operands, not_before) = (Some(work), operands.to_vec(), self.last_alone);
        self.all.push(Task { work, operands, first_result, waits, not_before, holds: results, ..Task::default() });
        self.variables.resize_with(first_result + results, || Variable { maker: Some(place), ..Variable::default() });
        (first_result..first_result + results).map(Value).collect()
    }

    pub fn add<const N: usize, const M: usize>(
        &mut self,
        operands: [Value; N],
        work: impl FnOnce([&Ciphertext; N]) -> [Ciphertext; M] + Send + 'a,
    ) -> [Value; M] {
        let results = self.add_any(&operands, M, Box::new(|given| listed(work(array_of(given)))));
        array_of(&results)
    }

    /// It runs when all before it have ended, and before any after it starts. A timer needs that.
    pub fn add_alone(&mut self, work: impl FnOnce() + Send + 'a) {
        self.last_alone = self.all.len();
        self.add([], |[]| {
            work();
            []
        });
        self.last_alone += 1;
    }

    /// The earliest task goes first. One far ahead starts only while few results wait there, which bounds the memory.
    fn next(&self, threads: usize) -> Option<usize> {
        let (&Reverse(place), most) = (self.ready.peek()?, threads * AHEAD_PER_THREAD);
        let has_room = place < self.oldest + most || self.held_ahead < most;
        (has_room && self.all[place].not_before <= self.oldest).then_some(place)
    }

    fn release(&mut self, Value(index): Value) {
        let variable = &mut self.variables[index];
        variable.uses -= 1;
        if variable.uses > 0 {
            return;
        }
        variable.held = None;
        if let Some(maker) = variable.maker.filter(|&maker| maker >= self.oldest) {
            self.all[maker].holds -= 1;
            self.held_ahead -= 1;
        }
    }

    fn end(&mut self, place: usize, results: Vec<Ciphertext>) {
        self.all[place].has_ended = true;
        for (index, result) in (self.all[place].first_result..).zip(results) {
            // A result that nothing reads goes at once.
            self.variables[index].held = Some(Arc::new(result));
            self.variables[index].uses += 1;
            self.release(Value(index));
        }
        for operand in std::mem::take(&mut self.all[place].operands) {
            self.release(operand);
        }
        for follower in std::mem::take(&mut self.all[place].followers) {
            self.all[follower].waits -= 1;
            if self.all[follower].waits == 0 {
                self.ready.push(Reverse(follower));
            }
        }
        while let Some(task) = self.all.get(self.oldest).filter(|task| task.has_ended) {
            self.held_ahead -= task.holds;
            self.oldest += 1;
        }
    }

    fn held(&self, value: &Value) -> Arc<Ciphertext> {
        self.variables[value.0].held.clone().expect("a value is read after it is made")
    }

    fn serve(shared: &Mutex<Self>, changed: &Condvar, threads: usize) {
        let mut tasks = shared.lock().unwrap();
        while tasks.oldest < tasks.all.len() {
            let Some(place) = tasks.next(threads) else {
                tasks = changed.wait(tasks).unwrap();
                continue;
            };
            tasks.ready.pop();
            tasks.held_ahead += tasks.all[place].holds;
            let work = tasks.all[place].work.take().expect("a task runs once");
            let operands = Vec::from_iter(tasks.all[place].operands.iter().map(|value| tasks.held(value)));
            if tasks.next(threads).is_some() {
                changed.notify_one();
            }
            drop(tasks);
            // After a panic, which prints its own message, the other threads would wait for ever.
            let results = catch_unwind(AssertUnwindSafe(|| work(&Vec::from_iter(operands.iter().map(Arc::as_ref)))));
            let results = results.unwrap_or_else(|_| std::process::exit(1));
            tasks = shared.lock().unwrap();
            tasks.end(place, results);
        }
        changed.notify_all();
    }

    /// Returns the outputs.
    pub fn run(self, threads: usize) -> Vec<Ciphertext> {
        let (shared, changed) = (Mutex::new(self), Condvar::new());
        std::thread::scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|| Self::serve(&shared, &changed, threads));
            }
            Self::serve(&shared, &changed, threads);
        });
        let tasks = shared.into_inner().unwrap();
        tasks.outputs.iter().map(|value| Ciphertext::clone(&tasks.held(value))).collect()
    }
}

// These two are compiled once for each length, and not into every task of a long circuit.
#[inline(never)]
fn array_of<T: Copy, const N: usize>(items: &[T]) -> [T; N] {
    std::array::from_fn(|i| items[i])
}

#[inline(never)]
fn listed<const M: usize>(results: [Ciphertext; M]) -> Vec<Ciphertext> {
    results.into()
}
