// The CTC loss and its gradient. A line's states, a blank around each label, lie side by side in the lanes.
#pragma once
#ifdef HTR_BUILD_float32

constexpr float kImpossible = -1e30f;  // finite, so that the difference of two such is a number

HTR_INLINE Floats exponential(Floats x) {
  const auto [above, below] = exponential_fraction(x, 1);
  return x < -70 ? Floats{} : above / below;
}

HTR_INLINE Floats log_of_sum(Floats a, Floats b, Floats c) {
  Floats top = a > b ? a : b;
  top = top > c ? top : c;
  const Floats sum = exponential(a - top) + exponential(b - top) + exponential(c - top);
  // The sum lies between 1 and 3, so z is at most 1/2 in log(sum) = 2 atanh(z).
  const Floats z = (sum - 1.0f) / (sum + 1.0f);
  Floats series{};
#pragma GCC unroll 10
  for (int power = 19; power > 0; power -= 2) series = series * (z * z) + 2.0f / power;
  return top + z * series;
}

// The log-probabilities of all paths up to each frame and state, from the line's start or from its end.
class CtcPaths {
 public:
  CtcPaths(const float* log_probs, Index frames, Index classes, const int64_t* labels, Index count, bool backwards)
      : states_(2 * count + 1), pitch_(kLanes + round_up(states_, kLanes)), sums_((frames + 1) * pitch_, kImpossible) {
    Buffer<int32_t> emitted(states_, int32_t(classes - 1));
    Buffer<float> skip(pitch_, kImpossible), scores(pitch_, kImpossible);
    for (Index i = 0; i < count; ++i) {
      emitted[2 * i + 1] = int32_t(labels[backwards ? count - 1 - i : i]);
      if (i && emitted[2 * i + 1] != emitted[2 * i - 1]) skip[2 * i + 1] = 0;
    }
    after(-1)[0] = 0;
    for (Index t = 0; t < frames; ++t) {
      const float *frame = log_probs + (backwards ? frames - 1 - t : t) * classes, *before = after(t - 1);
      for (Index s = 0; s < states_; ++s) scores[s] = frame[emitted[s]] < kImpossible ? kImpossible : frame[emitted[s]];
      for (Index s = 0; s < states_; s += kLanes) {
        const Floats arriving =
            log_of_sum(load(before + s), load(before + s - 1), load(before + s - 2) + load(skip + s));
        store(after(t) + s, arriving + load(scores + s));
      }
    }
    const float* last = after(frames - 1) + states_ - 1;
    total_ = log_of_sum(splat(last[0]), splat(last[-1]), splat(kImpossible))[0];
  }

  float* after(Index frame) const { return sums_ + (frame + 1) * pitch_ + kLanes; }
  float total() const { return total_; }

 private:
  const Index states_, pitch_;
  Buffer<float> sums_;
  float total_;
};

// Returns the loss, and fills the line's own frames of `gradient` unless that is null.
float ctc_line(const float* log_probs, Index frames, Index classes, const int64_t* labels, Index count,
               float* gradient) {
  const CtcPaths forwards(log_probs, frames, classes, labels, count, false);
  const float loss = forwards.total() < kImpossible / 2 ? __builtin_inff() : -forwards.total();
  if (!gradient) return loss;
  const CtcPaths backwards(log_probs, frames, classes, labels, count, true);
  const Index states = 2 * count + 1;
  const auto emitted = [=](Index state) { return state % 2 ? labels[state / 2] : classes - 1; };
  Buffer<float> shares(states);
  for (Index t = 0; t < frames; ++t, log_probs += classes, gradient += classes) {
    const float *before = forwards.after(t), *behind = backwards.after(frames - 1 - t) + states - 1;
    for (Index s = 0; s < states; ++s) shares[s] = before[s] + behind[-s] - log_probs[emitted(s)] + loss;
    for_vectors(states, [&](Index s, int n) { store(shares + s, exponential(load(shares + s, n)), n); });
    for_vectors(classes, [&](Index i, int n) { store(gradient + i, exponential(load(log_probs + i, n)), n); });
    float blank = 0;
    for (Index s = 0; s < states; s += 2) blank += shares[s];
    gradient[classes - 1] -= blank;
    for (Index i = 0; i < count; ++i) gradient[labels[i]] -= shares[2 * i + 1];
  }
  return loss;
}

void ctc(const htr_ctc_batch& batch, float* losses, float* gradient, const htr_threads& threads) {
  parallel_for(threads, batch.lines, [&](Index line) {
    const Index at = line * batch.frames * batch.classes, frames = batch.lengths[line];
    const Index first = line ? batch.label_ends[line - 1] : 0;
    losses[line] = ctc_line(batch.log_probs + at, frames, batch.classes, batch.labels + first,
                            batch.label_ends[line] - first, gradient ? gradient + at : nullptr);
    if (gradient) clear(gradient + at + frames * batch.classes, (batch.frames - frames) * batch.classes);
  });
}

#else
constexpr auto ctc = nullptr;
#endif
