#include "bench/Power.h"
#include "bench/Speed.h"
#include "bench/planted/PlantedFault.h"
#include "tools/CampaignInputs.h"
#include "tools/Commands.h"
#include "tools/Session.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace bufsmith {

ExitStatus runBenchCommand(const StringList &arguments) {
  CommandLine commandLine(
      "bench [OPTIONS]",
      "Measures checks per CPU-second against `mlir-opt | "
      "mlir-runner` on the same programs, and the share of a "
      "campaign that is spent in the passes. With --power, "
      "measures how soon a campaign finds planted faults instead.",
      "bench --json");
  Session session;
  SpeedOptions speed;
  bool asJSON = false;
  commandLine.addFlag("json", asJSON, "Print one JSON object");
  commandLine.addOption("time", "TIME", speed.time,
                        "For each campaign (default 10s)");
  commandLine.addFlag(
      "full", speed.isFull,
      "Also measure other sizes, the engines, an external target and the "
      "other commands");
  PowerOptions power;
  bool measuresPower = false;
  bool listsFaults = false;
  commandLine.addFlag("power", measuresPower,
                      "Measure the CPU time to find each planted fault");
  commandLine.addOption("fault", "GLOB", power.faults,
                        "With --power: only these faults; may be repeated");
  commandLine.addOption(
      "cap", "TIME", power.cap,
      "With --power: the CPU time for each fault (default 30s)");
  StringList knownPaths;
  addKnownOption(commandLine, knownPaths);
  commandLine.addFlag("list-faults", listsFaults,
                      "Print the names of the planted faults");
  session.addSeedOption(commandLine, "Picks the programs (default 0)");
  session.addSizeOption(commandLine);
  session.addTargetOptions(commandLine);
  if (std::optional<ExitStatus> status =
          session.parseAndSetUp(commandLine, arguments))
    return *status;
  if (listsFaults) {
    for (const PlantedFault &fault : getPlantedFaults())
      outs() << fault.name << '\n';
    return kDone;
  }
  if (!measuresPower && (!power.faults.empty() || !knownPaths.empty()))
    return reportError(knownPaths.empty() ? "--fault needs --power"
                                          : "--known needs --power");
  if (Error error =
          readKnownTestCases(session, knownPaths).moveInto(power.known))
    return reportError("--known: " + toString(std::move(error)));
  SmallString<128> temporaryDirectory;
  if (std::error_code error =
          sys::fs::createUniqueDirectory("bufsmith", temporaryDirectory))
    return reportError("cannot make a temporary directory: " + error.message());
  llvm::scope_exit removeDirectory(
      [&] { std::ignore = sys::fs::remove_directories(temporaryDirectory); });
  BenchContext bench{session.getCheckContext(), session.seed.value_or(0),
                     session.size, session.pipeline, session.getCheckCommand()};
  if (measuresPower) {
    power.asJSON = asJSON;
    Error error = measurePower(bench, power, temporaryDirectory);
    return error ? reportError(std::move(error)) : kDone;
  }
  auto measurements = measureSpeed(bench, speed, temporaryDirectory);
  if (!measurements)
    return reportError(measurements.takeError());

  json::Object object;
  for (const auto &[name, value] : *measurements) {
    object[name] = value;
    if (!asJSON)
      outs() << formatv("{0,-48}{1,10:f3}\n", name, value);
  }
  if (asJSON)
    outs() << json::Value(std::move(object)) << '\n';
  return kDone;
}

} // namespace bufsmith
