#include "tools/CommandLine.h"

#include <boost/program_options.hpp>

#include <charconv>
#include <iostream>
#include <map>

namespace po = boost::program_options;

namespace bufsmith {

using Duration = std::chrono::duration<double>;

struct CommandLine::Parser {
  std::string usage;
  std::string summary;
  std::string example;
  po::options_description options{"Options", 80, 48};
  StringList *operands = nullptr;
  int minOperands = 0;
  int maxOperands = 0;
};

CommandLine::CommandLine(std::string usage, std::string summary,
                         std::string example)
    : parser(std::make_unique<Parser>(
          Parser{std::move(usage), std::move(summary), std::move(example)})) {
  parser->options.add_options()("help,h", "Print this help");
}

CommandLine::~CommandLine() = default;

void CommandLine::addFlag(const char *name, bool &value, const char *help) {
  parser->options.add_options()(name, po::bool_switch(&value), help);
}

/// Each overload parses `text` into `value` and returns null, or returns a
/// description of the expected syntax if `text` is invalid.
static const char *parseValue(const std::string &text, std::string &value) {
  value = text;
  return nullptr;
}

static const char *parseValue(const std::string &text, uint64_t &value) {
  const char *end = text.data() + text.size();
  auto [parsedEnd, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && parsedEnd == end ? nullptr : "a whole number";
}

static const char *parseValue(const std::string &text, Duration &value) {
  static const std::map<std::string, double> units{
      {"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  double count = 0;
  const char *end = text.data() + text.size();
  auto unit = units.find({std::from_chars(text.data(), end, count).ptr, end});
  if (unit == units.end() || !(count > 0 && count < 1e9))
    return "a duration such as 90s, 10m or 8h";
  value = Duration(count * unit->second);
  return nullptr;
}

template <typename T>
static const char *parseValue(const std::string &text,
                              std::optional<T> &value) {
  return parseValue(text, value.emplace());
}

template <typename T>
void CommandLine::addOption(const char *name, const char *placeholder, T &value,
                            const char *help) {
  if constexpr (std::is_same_v<T, StringList>) {
    parser->options.add_options()(
        name, po::value(&value)->value_name(placeholder), help);
  } else {
    auto storeValue = [name = std::string(name),
                       &value](const std::string &text) {
      if (const char *expected = parseValue(text, value))
        throw po::error("option '--" + name.substr(0, name.find(',')) +
                        "' takes " + expected + ", not '" + text + "'");
    };
    parser->options.add_options()(
        name,
        po::value<std::string>()->value_name(placeholder)->notifier(storeValue),
        help);
  }
}

using CString = const char *;
template void CommandLine::addOption(CString, CString, StringList &, CString);
template void CommandLine::addOption(CString, CString, std::string &, CString);
template void CommandLine::addOption(CString, CString, uint64_t &, CString);
template void CommandLine::addOption(CString, CString, Duration &, CString);
template void CommandLine::addOption(CString, CString,
                                     std::optional<std::string> &, CString);
template void CommandLine::addOption(CString, CString,
                                     std::optional<uint64_t> &, CString);
template void CommandLine::addOption(CString, CString,
                                     std::optional<Duration> &, CString);

void CommandLine::addOperands(StringList &values, int minOperands,
                              int maxOperands) {
  parser->operands = &values;
  parser->minOperands = minOperands;
  parser->maxOperands = maxOperands;
}

std::optional<ExitStatus> CommandLine::parse(const StringList &arguments) {
  try {
    po::parsed_options parsed =
        po::command_line_parser(arguments)
            .options(parser->options)
            .style(po::command_line_style::unix_style ^
                   po::command_line_style::allow_guessing)
            .run();
    po::variables_map values;
    po::store(parsed, values);
    if (values.contains("help")) {
      std::cout << "Usage: bufsmith " << parser->usage << "\n\n"
                << parser->summary << "\n\n"
                << parser->options << "\nExample:\n  bufsmith "
                << parser->example << '\n';
      return kDone;
    }
    po::notify(values);
    StringList operands =
        po::collect_unrecognized(parsed.options, po::include_positional);
    if (std::ssize(operands) < parser->minOperands)
      throw po::error("an operand is missing");
    if (parser->maxOperands >= 0 && std::ssize(operands) > parser->maxOperands)
      throw po::error("unexpected operand '" + operands[parser->maxOperands] +
                      "'");
    if (parser->operands)
      *parser->operands = std::move(operands);
    return std::nullopt;
  } catch (const po::error &error) {
    std::cerr << "bufsmith: error: " << error.what() << "\nUsage: bufsmith "
              << parser->usage << '\n';
    return kBadInput;
  }
}

} // namespace bufsmith
