#include "bidi.h"

#include <algorithm>
#include <numeric>

namespace htr {
namespace {

using Classes = std::vector<std::string_view>;

// Calls `visit(first, end)` for each longest run of the numbers below `size` for which `holds`.
template <class Holds, class Visit>
void for_runs(size_t size, Holds holds, Visit visit) {
  for (size_t first = 0, end = 0; first < size; first = ++end) {
    while (end < size && holds(end)) ++end;
    if (end > first) visit(first, end);
  }
}

// Rules W1 to W7. The base direction stands at both ends of `classes`.
void resolve_weak(Classes& classes) {
  std::string_view strong;
  for (size_t index = 1; index < classes.size(); ++index)
    if (classes[index] == "NSM") classes[index] = classes[index - 1];
  for (std::string_view& own : classes) {
    if (own == "L" || own == "R" || own == "AL") strong = own;
    if (own == "EN" && strong == "AL") own = "AN";
    if (own == "AL") own = "R";
  }
  for (size_t index = 1; index + 1 < classes.size(); ++index) {
    const std::string_view before = classes[index - 1], own = classes[index];
    const bool joins = own == "CS" ? before == "EN" || before == "AN" : own == "ES" && before == "EN";
    if (joins && before == classes[index + 1]) classes[index] = before;
  }
  for_runs(
      classes.size(), [&](size_t index) { return classes[index] == "ET"; },
      [&](size_t first, size_t end) {
        if (classes[first - 1] == "EN" || classes[end] == "EN") std::fill(&classes[first], &classes[end], "EN");
      });
  for (std::string_view& own : classes) {
    if (own == "L" || own == "R") strong = own;
    if (own == "EN" && strong == "L") own = "L";
  }
}

// Rules N1 and N2.
void resolve_neutral(Classes& classes) {
  const auto is_neutral = [&](size_t index) {
    return classes[index] != "L" && classes[index] != "R" && classes[index] != "EN" && classes[index] != "AN";
  };
  for_runs(classes.size(), is_neutral, [&](size_t first, size_t end) {
    const bool before = classes[first - 1] == "L", after = classes[end] == "L";
    std::fill(&classes[first], &classes[end], before != after ? classes.front() : before ? "L" : "R");
  });
}

}  // namespace

std::vector<int> bidi_levels(Classes classes, bool right_to_left) {
  classes.insert(classes.begin(), right_to_left ? "R" : "L");
  classes.push_back(classes.front());
  resolve_weak(classes);
  resolve_neutral(classes);
  std::vector<int> levels;
  for (size_t index = 1; index + 1 < classes.size(); ++index)
    levels.push_back(classes[index] == "R" ? 1 : classes[index] == "L" && !right_to_left ? 0 : 2);
  return levels;
}

std::vector<size_t> reordered(const std::vector<int>& levels) {
  std::vector<size_t> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  for (const int level : {2, 1})
    for_runs(
        levels.size(), [&](size_t index) { return levels[index] >= level; },
        [&](size_t first, size_t end) { std::reverse(order.begin() + first, order.begin() + end); });
  return order;
}

}  // namespace htr
