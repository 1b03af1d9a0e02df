#pragma once

#include <chrono>
#include <deque>
#include <iostream>
#include <utility>

#include "evaluator/evaluator.h"

// What the circuit takes in and gives out, in the order of the client's layout.
struct Exchange {
  using Clock = std::chrono::steady_clock;

  Ciphertext input() {
    if (inputs.empty()) throw std::runtime_error("The inputs are cut short.");
    Ciphertext next = std::move(inputs.front());
    inputs.pop_front();
    return next;
  }

  void output(Ciphertext value) { outputs.push_back(std::move(value)); }

  static double ms_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }

  void start_timer() { started = Clock::now(); }
  void stop_timer(int64_t line) const {
    std::cout << "Region to line " << line << ": " << ms_since(started) << " ms\n";
  }

  std::deque<Ciphertext> inputs, outputs;
  Clock::time_point started;
};

void evaluate(const Evaluator& evaluator, Exchange& io);
