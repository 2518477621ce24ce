// One line's posteriors, checked.
#pragma once

#include "span.h"

namespace htr {

class Line {
 public:
  explicit Line(const htr_line& line) : log_probs_(line.log_probs), classes_(line.classes), separator_(line.separator) {
    require(classes_ > 1 && log_probs_.size() % classes_ == 0 && log_probs_.size() / classes_ < (1 << 28),
            "the posteriors do not have the stated number of classes");
    require(separator_ >= -1 && separator_ < blank(), "the separator is not a label");
    int outliers = 0;
    for (const float value : log_probs_) outliers |= !(std::abs(value) < 1e9f);
    require(!outliers, "the posteriors hold NaN or infinity");
  }

  int32_t frames() const { return static_cast<int32_t>(log_probs_.size() / classes_); }
  int32_t blank() const { return classes_ - 1; }
  int32_t separator() const { return separator_; }
  const float* operator[](int32_t frame) const { return &log_probs_[static_cast<size_t>(frame) * classes_]; }
  // The first of a frame's best classes.
  int32_t likeliest(int32_t frame) const {
    const float* own = (*this)[frame];
    float best = own[0];
    int32_t found = 0;
    for (int32_t label = 1; label < classes_; ++label)
      if (own[label] > best) best = own[found = label];
    return found;
  }

 private:
  Span<float> log_probs_;
  int32_t classes_, separator_;
};

}  // namespace htr
