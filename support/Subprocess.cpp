#include "support/Subprocess.h"

#include "support/ChildProcess.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace bufsmith {
namespace {

using Clock = std::chrono::steady_clock;

/// How often a silent program is measured.
constexpr std::chrono::milliseconds kSampleInterval{50};

struct Usage {
  Seconds time{0};
  int64_t bytes = 0;
};

/// The program may be a script, so its whole process group counts.
Usage measureUsage(pid_t group) {
  // The fields of /proc/PID/stat, counted from the one after the name.
  constexpr size_t kGroup = 2;
  constexpr size_t kTimes = 11;
  constexpr size_t kResidentPages = 21;
  Usage usage;
  std::error_code error;
  for (sys::fs::directory_iterator entry("/proc", error), end;
       entry != end && !error; entry.increment(error)) {
    if (!isDigit(entry->path().back()))
      continue;
    auto stat = MemoryBuffer::getFileAsStream(entry->path() + "/stat");
    if (!stat)
      continue;
    SmallVector<int64_t, 64> fields;
    for (StringRef field : split((*stat)->getBuffer().rsplit(") ").second, ' '))
      to_integer(field, fields.emplace_back(0));
    if (fields.size() <= kResidentPages || fields[kGroup] != group)
      continue;
    for (int64_t ticks : ArrayRef(fields).slice(kTimes, 4))
      usage.time += Seconds(ticks) / sysconf(_SC_CLK_TCK);
    usage.bytes += fields[kResidentPages] * sysconf(_SC_PAGESIZE);
  }
  return usage;
}

/// Reads the output until the process ends or is over its budget.
ProcessResult::Cause monitorProcess(const ChildProcess &process, pid_t group,
                                    pollfd output, int log,
                                    const ResourceLimits &budget,
                                    std::string &reply) {
  Clock::time_point progress = Clock::now();
  Clock::time_point sampled = progress;
  std::optional<Seconds> timeAtProgress;
  std::vector<char> piece(1 << 16);
  while (std::ssize(reply) + lseek(log, 0, SEEK_CUR) <= budget.bytes) {
    bool ended = process.hasEnded();
    int pollTimeout = output.fd < 0 ? 1 : kSampleInterval.count();
    int ready = poll(&output, 1, ended ? 0 : pollTimeout);
    if (ready == 0 && ended)
      return ProcessResult::Finished;
    if (ready > 0) {
      ssize_t size = read(output.fd, piece.data(), piece.size());
      if (size > 0)
        reply.append(piece.data(), size);
      else
        output.fd = -1;
      progress = sampled = Clock::now();
      timeAtProgress.reset();
    }
    if (Clock::now() - sampled < kSampleInterval)
      continue;
    sampled = Clock::now();
    Usage usage = measureUsage(group);
    timeAtProgress = timeAtProgress.value_or(usage.time);
    if (usage.bytes > budget.bytes)
      break;
    if (usage.time - *timeAtProgress > budget.time ||
        sampled - progress > budget.getWallTimeLimit())
      return ProcessResult::TimedOut;
  }
  return ProcessResult::OutOfMemory;
}

} // namespace

Expected<ProcessResult> Subprocess::run() const {
  std::array<int, 2> lifeline{-1, -1};
  std::array<int, 2> output{-1, -1};
  int source = memfd_create("input", MFD_CLOEXEC);
  int log = memfd_create("log", MFD_CLOEXEC);
  scope_exit closeFiles([&] {
    for (int file :
         {source, log, lifeline[0], lifeline[1], output[0], output[1]})
      close(file);
  });
  if (source < 0 || log < 0 || pipe2(lifeline.data(), O_CLOEXEC) < 0 ||
      pipe2(output.data(), O_CLOEXEC) < 0 ||
      pwrite(source, input.data(), input.size(), 0) != std::ssize(input))
    reportResourceFailure("cannot make the standard streams of '" +
                          arguments.front() + "': " + sys::StrError());

  // If we are killed, the group's leader reads the end of its pipe and takes
  // the group with it. A parent-death signal would spare a script's children.
  auto guardian = ChildProcess::start(
      {.arguments = {"/bin/sh", "-c", "read -r _; kill -9 0"},
       .streams = {lifeline[0], log, log},
       .group = 0});
  if (!guardian)
    return guardian.takeError();
  pid_t group = (*guardian)->getId();
  auto process = ChildProcess::start(
      {arguments, environment, {source, output[1], log}, group});
  if (!process)
    return process.takeError();
  close(std::exchange(output[1], -1));
  std::string reply;
  ProcessResult::Cause cause =
      monitorProcess(**process, group, {.fd = output[0], .events = POLLIN}, log,
                     limits, reply);
  // What is killed is not waited for by its parent, so its time would be lost.
  Seconds timeOfKilled{
      cause == ProcessResult::Finished ? Seconds(0) : measureUsage(group).time};
  kill(-group, SIGKILL);

  ProcessResult exit = (*process)->wait();
  if (cause != ProcessResult::Finished) {
    exit.cause = cause;
    exit.signal = 0;
  }
  exit.reply = std::move(reply);
  exit.log = readFileTail(log, INT32_MAX);
  exit.compilerTime = exit.cpuTime = std::max(exit.cpuTime, timeOfKilled);
  Sandbox::chargeCompiler(exit.compilerTime);
  return exit;
}

} // namespace bufsmith
