#include "fuzz/engines/EngineProcess.h"

#include "reports/store/Records.h"
#include "support/Files.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <fcntl.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {

namespace {

struct LaunchCommand {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
};

} // namespace

/// Returns the path of the bufsmith beside which the engines are installed. For
/// a program that embeds bufsmith, that is the one in `PATH`.
static std::string findBufsmith() {
  std::string executable = sys::fs::getMainExecutable(nullptr, nullptr);
  if (sys::fs::exists(sys::path::parent_path(executable) + "/bufsmith"))
    return executable;
  ErrorOr<std::string> installed = sys::findProgramByName("bufsmith");
  return installed ? *installed : executable;
}

static Expected<std::string> findEngineFile(StringRef name, StringRef package) {
  std::string path =
      formatv("{0}/{1}", sys::path::parent_path(findBufsmith()), name);
  if (!sys::fs::exists(path))
    return createStringError(path + " is missing; install " + package +
                             ", and build bufsmith again");
  return path;
}

// An engine is blocked while its core runs triage, so neither engine has a
// timeout.

static Expected<LaunchCommand>
makeLibFuzzerCommand(const std::string &directory, uint64_t seed) {
  LaunchCommand command;
  if (Error error = findEngineFile("bufsmith-libfuzzer", "libFuzzer")
                        .moveInto(command.arguments.emplace_back()))
    return error;
  if (Error error = createDirectory(directory + "/libfuzzer"))
    return error;
  append_values(command.arguments, "-timeout=0", "-report_slow_units=1000000",
                formatv("-seed={0}", (seed % INT32_MAX) + 1).str(),
                "-artifact_prefix=" + directory + "/", directory + "/libfuzzer",
                directory + "/seeds");
  return command;
}

static Expected<LaunchCommand> makeAFLCommand(const std::string &directory,
                                              size_t index, uint64_t seed) {
  std::string target;
  std::string mutator;
  if (Error error = findEngineFile("bufsmith-afl", "AFL++").moveInto(target))
    return error;
  if (Error error = findEngineFile("../lib/libbufsmith-afl-mutator.so", "AFL++")
                        .moveInto(mutator))
    return error;
  ErrorOr<std::string> fuzzer = sys::findProgramByName("afl-fuzz");
  if (!fuzzer)
    return createStringError("there is no afl-fuzz to run; install AFL++");
  return LaunchCommand{
      {*fuzzer, "-i", directory + "/seeds", "-o", directory + "/afl", "-S",
       formatv("job{0}", index), "-s", std::to_string(seed % INT32_MAX), "-t",
       "3600000", "--", target},
      {"AFL_CUSTOM_MUTATOR_LIBRARY=" + mutator, "AFL_CUSTOM_MUTATOR_ONLY=1",
       "AFL_DISABLE_TRIM=1", "AFL_AUTORESUME=1", "AFL_FAST_CAL=1",
       "AFL_NO_UI=1", "AFL_NO_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
       // The target never crashes.
       "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1"}};
}

static Error writeSeeds(const std::string &directory,
                        ArrayRef<std::string> seeds) {
  Error error = createDirectory(directory);
  // afl-fuzz needs at least one seed, and the mutator makes a program from any
  // input.
  if (!error)
    error = writeFile(directory + "/nothing", "\n");
  for (const std::string &text : seeds)
    if (!error)
      error = writeFile(directory + "/" + computeDigest(text) + ".mlir", text);
  return error;
}

Expected<std::unique_ptr<EngineProcess>>
EngineProcess::start(Engine engine, StringRef campaignDirectory, size_t index,
                     uint64_t seed, ArrayRef<std::string> seeds) {
  std::string directory = campaignDirectory.str() + "/engines";
  if (Error error = writeSeeds(directory + "/seeds", seeds))
    return error;
  Expected<LaunchCommand> command = engine == Engine::AFL
                                        ? makeAFLCommand(directory, index, seed)
                                        : makeLibFuzzerCommand(directory, seed);
  if (!command)
    return command.takeError();

  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets.data()) < 0)
    return errorCodeToError(errnoAsErrorCode());
  fcntl(sockets[0], F_SETFD, FD_CLOEXEC);
  std::unique_ptr<EngineProcess> instance(new EngineProcess);
  instance->link.emplace(sockets[0]);
  instance->logPath = formatv("{0}/job{1}.log", directory, index);
  command->environment.push_back(
      formatv("{0}={1}", engine::kSocketVariable, sockets[1]));
  int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  int log = open(instance->logPath.c_str(),
                 O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  scope_exit closeFiles([&] {
    for (int file : {input, log, sockets[1]})
      close(file);
  });
  if (input < 0 || log < 0)
    return createFileError(instance->logPath, errnoAsErrorCode());
  if (Error error =
          ChildProcess::start(
              {command->arguments, command->environment, {input, log, log}})
              .moveInto(instance->process))
    return createFileError(command->arguments.front(), std::move(error));
  return instance;
}

Seconds EngineProcess::stop() {
  link.reset();
  if (!process)
    return {};
  process->sendSignal(SIGTERM);
  Deadline deadline = std::chrono::steady_clock::now() + Seconds(1);
  while (!process->hasEnded() && !hasPassed(deadline))
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  process->sendSignal(SIGKILL);
  return std::exchange(process, nullptr)->wait().cpuTime;
}

std::string EngineProcess::takeLog() const {
  constexpr size_t kMaxBytes = 1 << 20;
  int file = open(logPath.c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0)
    return "";
  std::string tail = readFileTail(file, 1000);
  if (std::cmp_greater(lseek(file, 0, SEEK_END), kMaxBytes))
    std::ignore = ftruncate(file, 0);
  close(file);
  return tail;
}

} // namespace bufsmith
