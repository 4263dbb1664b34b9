#include "reports/Descriptions.h"
#include "reports/Formats.h"
#include "reports/Markup.h"
#include "reports/templates/Embedded.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {

static std::string formatDuration(double seconds) {
  if (seconds >= 2 * 3600)
    return formatv("{0:f1} h", seconds / 3600);
  if (seconds >= 2 * 60)
    return formatv("{0:f1} min", seconds / 60);
  return formatv("{0:f1} s", seconds);
}

/// Returns `text`, or null if it is empty: Mustache treats an empty string as
/// true.
static json::Value nullIfEmpty(StringRef text) {
  return text.empty() ? json::Value(nullptr) : text.str();
}

static json::Value describeListing(StringRef caption, const Listing &listing) {
  json::Array lines;
  for (StringRef text : split(StringRef(listing.text).rtrim(), '\n'))
    lines.push_back(json::Object{
        {"text", makePrintable(text)},
        {"marked",
         is_contained(listing.marked, static_cast<int>(lines.size()) + 1)}});
  return json::Object{{"caption", makePrintable(caption)},
                      {"lines", std::move(lines)}};
}

static std::pair<std::string, std::string> getCaptions(const Verdict &verdict) {
  if (exceedsBaseline(verdict))
    return {"The baseline's output", "The target's output"};
  if (differsFromTwin(verdict))
    return {"The program", "Its twin"};
  // Only the input of the whole pipeline is known.
  if (verdict.kind == FailureKind::Crash || verdict.kind == FailureKind::Hang)
    return {"The program", ""};
  return {"Before " + verdict.pass, "After " + verdict.pass};
}

static json::Array describeListings(const Finding &finding) {
  const Verdict &verdict = finding.verdict;
  if (verdict.before.text.empty())
    return json::Array{describeListing("The program", {finding.reduced})};
  auto [before, after] = getCaptions(verdict);
  json::Array listings{describeListing(before, verdict.before)};
  if (!verdict.after.text.empty())
    listings.push_back(describeListing(after, verdict.after));
  return listings;
}

static json::Array describeStatistics(const CampaignDirectory &campaign) {
  const Summary &summary = campaign.summary;
  json::Array statistics;
  auto addStatistic = [&](StringRef label, std::string value) {
    statistics.push_back(
        json::Object{{"label", label}, {"value", std::move(value)}});
  };
  addStatistic("Findings", formatv("{0:N}", campaign.findings.size()));
  addStatistic("Programs", formatv("{0:N}", summary.programs));
  addStatistic("Checks", formatv("{0:N}", summary.checks));
  addStatistic("Time", formatDuration(summary.seconds));
  addStatistic("CPU time", formatDuration(summary.cpuSeconds));
  if (summary.blocksTotal > 0)
    addStatistic(
        "Blocks covered",
        formatv("{0:P1}", static_cast<double>(summary.blocksHit) /
                              static_cast<double>(summary.blocksTotal)));
  return statistics;
}

std::string renderHTML(const CampaignDirectory &campaign) {
  json::Array findings;
  for (const Finding &finding : campaign.findings) {
    json::Object row = describeFinding(finding, campaign);
    row["rank"] = std::to_string(findings.size());
    row["seen"] = formatDuration(finding.firstSeenSeconds);
    row["seenSeconds"] = formatv("{0:f3}", finding.firstSeenSeconds);
    row["originalOps"] = std::to_string(finding.originalOps);
    row["reducedOps"] = std::to_string(finding.reducedOps);
    row["native"] = nullIfEmpty(makePrintable(finding.native));
    row["listings"] = describeListings(finding);
    findings.push_back(std::move(row));
  }
  const Summary &summary = campaign.summary;
  json::Value timeline = nullptr;
  if (!summary.timeline.empty())
    timeline = formatv("{0}", json::Value(summary.timeline));
  return fillTemplate(
      embedded::kPage,
      json::Object{{"campaign", makePrintable(campaign.path)},
                   {"seed", std::to_string(summary.seed)},
                   {"figures", describeStatistics(campaign)},
                   {"totals", describeTotals(summary)},
                   {"timeline", std::move(timeline)},
                   {"hasFindings", !campaign.findings.empty()},
                   {"findings", std::move(findings)},
                   {"style", embedded::kPageStyle},
                   {"script", embedded::kPageScript},
                   {"chartLibrary", nullIfEmpty(embedded::kChartLibrary)}});
}

} // namespace bufsmith
