#include "alphabet.h"

#include <numeric>

#include "json.h"

namespace htr {
namespace {

// Without a floor, a class that training hardly saw would win wherever the network is unsure.
constexpr double kRarestClass = 1e-4;

std::vector<float> relative_logs(const std::vector<double>& priors) {
  const double total = std::accumulate(priors.begin(), priors.end(), 0.0);
  require(total > 0 && std::isfinite(total), "the priors are no probabilities");
  const auto floored_log = [&](double prior) { return std::log(std::max(prior / total, kRarestClass)); };
  std::vector<float> logs;
  for (const double prior : priors) logs.push_back(static_cast<float>(floored_log(prior) - floored_log(priors.back())));
  return logs;
}

}  // namespace

Alphabet::Alphabet(std::string_view description) {
  const Json fields = parse_json(description);
  for (const Json& label : fields.at("labels")) {
    const Json& kinds = label.at("is");
    const auto is = [&](const char* kind) { return std::find(kinds.begin(), kinds.end(), kind) != kinds.end(); };
    if (is("separator")) separator = static_cast<int32_t>(labels.size());
    labels.push_back({label.at("text"), label.at("plain"), is("letter"), is("digit"), is("decimal"), is("alphanumeric"),
                      is("upper"), is("mark"), is("right-to-left")});
  }
  require(!labels.empty(), "the alphabet is empty");
  if (const Json& priors = fields.at("priors"); !priors.is_null()) {
    require(priors.size() == labels.size() + 1, "the priors do not fit the alphabet");
    log_priors = relative_logs(priors);
  }
  right_to_left = fields.at("direction") == "rtl";
}

}  // namespace htr
