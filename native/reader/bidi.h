// Unicode's bidirectional algorithm for one line without explicit embeddings, which no alphabet has.
#pragma once

#include <string_view>
#include <vector>

namespace htr {

// Returns each character's level, given its class, such as "L", "AL" or "EN". Odd levels run from right to left.
std::vector<int> bidi_levels(std::vector<std::string_view> classes, bool right_to_left);

// Returns the characters' numbers in the other order: display order for logical, and logical for display.
std::vector<size_t> reordered(const std::vector<int>& levels);

}  // namespace htr
