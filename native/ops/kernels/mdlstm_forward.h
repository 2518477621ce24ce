// The MDLSTM forward pass: four scans side by side, then their mean or concatenation.
#pragma once

void mdlstm_forward(const htr_mdlstm& layer, const htr_images& x, float* y, float* state, const htr_threads& threads) {
  const Wavefront wavefront(x, threads.count);
  const Index hidden = layer.hidden, plane = wavefront.cells() * hidden;
  Buffer<float> unsaved_h(state ? 0 : kDirections * plane);
  if (state) htr::prefer_huge_pages(state, HTR_MDLSTM_STATE * plane * sizeof(float));
  const auto state_of = [&](Index direction) {
    return state ? ScanState<float>::of(state, direction, wavefront.cells(), hidden)
                 : ScanState<float>{unsaved_h + direction * plane, nullptr, nullptr};
  };
  if (suits_row_scan(x)) {
    with_weights<RowWeights>(layer, x, threads, [&](const RowWeights& weights) {
      parallel_for(threads, kDirections * x.batch, [&](Index task) {
        const Index direction = task / x.batch;
        scan_row(wavefront, direction, task % x.batch, x, hidden, weights, state_of(direction));
      });
    });
  } else {
    with_weights<MdlstmWeights>(layer, x, threads, [&](const MdlstmWeights& weights) {
      parallel_for(threads, kDirections * wavefront.groups(), [&](Index task) {
        const Index direction = task % kDirections;
        scan_forward(wavefront, direction, task / kDirections, x, hidden, weights.directions[direction],
                     state_of(direction));
      });
    });
  }
  const float* h = state ? state : unsaved_h;
  if (!layer.concat) return sum_directions(wavefront, x, h, hidden, 1.0f / kDirections, y, threads);
  merge_directions(wavefront, x, h, hidden, y, kDirections * hidden, threads,
                   [=](float* __restrict pixel, const float* a, const float* b, const float* c, const float* d) {
                     for (Index j = 0; j < hidden; ++j) {
                       pixel[4 * j] = a[j], pixel[4 * j + 1] = b[j], pixel[4 * j + 2] = c[j], pixel[4 * j + 3] = d[j];
                     }
                   });
}
