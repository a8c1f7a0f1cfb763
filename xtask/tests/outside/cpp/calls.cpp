// Each way in which the wrapper passes a value, against the native CPU.

#include <expect.hpp>
#include <memory>
#include <set>
#include <unordered_set>
#include <ur.hpp>

using namespace ur;

static_assert(sizeof(Queue) == sizeof(ur_queue_handle_t) && std::is_standard_layout_v<Queue>);
static_assert(sizeof(UsmDesc) == sizeof(ur_usm_desc_t) && std::is_trivially_copyable_v<UsmDesc>);
static_assert(std::is_nothrow_move_constructible_v<Queue> && std::is_copy_constructible_v<Queue>);
static_assert(!std::is_copy_constructible_v<ExpGraph> && std::is_nothrow_move_assignable_v<ExpGraph>);
static_assert(!std::is_convertible_v<ur_queue_handle_t, Queue> && !std::is_convertible_v<int, QueueFlags>);
static_assert(has(QueueFlags::profiling_enable | QueueFlags::priority_low, QueueFlags::priority_low));
static_assert(!has(~QueueFlags::priority_low, QueueFlags::priority_low));

// A struct may point to a variable, but not to a temporary.
static_assert(std::is_convertible_v<std::string &, Kept<Text>> && !std::is_convertible_v<std::string, Kept<Text>>);
static_assert(std::is_convertible_v<std::vector<int> &, Kept<Bytes>>);
static_assert(!std::is_convertible_v<std::vector<int>, Kept<Bytes>>);

struct Session {
  Device device;
  Context context = Context::create(device);
  Queue queue = Queue::create(context, device);
};

static void copying_retains_and_destroying_releases(const Session &session) {
  const auto count = [&] { return session.context.reference_count(); };
  const auto before = count();
  {
    Context copy = session.context, answered = session.queue.context();
    EXPECT(count() == before + 2 && copy == session.context && answered == copy);
    Context moved = std::move(copy);
    EXPECT(count() == before + 2 && moved && !copy);
    const Context &same = moved;
    moved = same;
    answered = nullptr;
    EXPECT(count() == before + 1 && moved);
    EXPECT(std::set<Context>{moved, session.context}.size() == 1);
    EXPECT(std::unordered_set<Context>{moved, session.context, {}}.size() == 2);
  }
  EXPECT(count() == before);
}

static void handles_mix_with_c(const Session &session) {
  ur_queue_handle_t raw = nullptr;
  EXPECT(urQueueCreate(session.context.raw(), session.device.raw(), nullptr, &raw) == UR_RESULT_SUCCESS);
  EXPECT(Queue::borrow(raw)->reference_count() == 1);
  const Queue shared = Queue::borrow(raw);
  EXPECT(shared.reference_count() == 2);
  Queue owner = Queue::adopt(raw);
  EXPECT(shared.reference_count() == 2 && owner.release() == raw && !owner);
  EXPECT(urQueueRelease(raw) == UR_RESULT_SUCCESS && shared.reference_count() == 1);

  const ur_device_handle_t devices[] = {session.device.raw()};
  EXPECT(Context::create(devices).devices() == std::vector{session.device});
  const QueueProperties properties = ur_queue_properties_t UR_QUEUE_PROPERTIES_INIT;
  EXPECT(properties.raw().stype == QueueProperties().raw().stype);
}

static void queries_have_their_own_types(const Session &session) {
  const Device &device = session.device;
  EXPECT(to_string(device.platform().backend()) == "UR_BACKEND_NATIVE_CPU" && to_string(Backend{-7}) == "-7");
  EXPECT(device.name().size() > 1 && device.name().size() == std::strlen(device.name().c_str()));
  EXPECT(device.available() && device.max_work_item_sizes().size() == 3 && !device.parent_device());
  const auto profiled = QueueProperties().with_flags(QueueFlags::profiling_enable);
  EXPECT(has(Queue::create(session.context, device, profiled).flags(), QueueFlags::profiling_enable));
}

static void a_chain_reaches_the_adapter(const Session &session) {
  UsmDeviceDesc flags;
  UsmAllocLocationDesc place;
  const auto desc = UsmDesc().with_align(4096).chain(flags).chain(place);
  void *memory = session.context.usm_device_alloc(session.device, desc, {}, 8);
  EXPECT(desc.align() == 4096 && reinterpret_cast<std::uintptr_t>(memory) % 4096 == 0);
  session.context.usm_free(memory);

  flags.with_flags(UsmDeviceMemFlags{1 << 30});
  const auto error = thrown_by<Error>([&] { session.context.usm_device_alloc(session.device, desc, {}, 8); });
  EXPECT(error.code() == Code::error_invalid_enumeration);
}

static void an_error_has_the_code_the_function_and_the_message(const Session &session) {
  const std::vector<std::uint8_t> junk(64, 7);
  const auto error = thrown_by<Error>([&] {
    Program::create_with_binary(session.context, session.device, {junk}).build(session.context);
  });
  std::printf("%s\n", error.what());
  EXPECT(contains(error.function(), "urProgram") && contains(error.what(), to_string(error.code())));
  EXPECT(std::string(error.message()) != detail::description(error.code()) && contains(error.what(), error.message()));

  const auto null = thrown_by<Error>([] { Queue().finish(); });
  EXPECT(null.code() == Code::error_invalid_null_handle && *null.message());

  const auto counts = thrown_by<Error>([&] {
    session.queue.enqueue_kernel_launch_with_args_exp(Kernel(), {}, {4, 4}, {2});
  });
  EXPECT(counts.code() == Code::error_invalid_size && contains(counts.message(), "`local_work_size` has 1"));
}

static void a_function_runs_in_its_turn_and_is_then_destroyed(const Session &session) {
  const auto order = std::make_shared<std::string>();
  Event first, second;
  session.queue.enqueue_host_task_exp([order] { *order += "1"; }, {}, {}, &first);
  session.queue.enqueue_host_task_exp([] { throw std::runtime_error("out of glaze"); }, {}, first);
  session.queue.enqueue_host_task_exp([order] { *order += "2"; }, {}, {first}, &second);
  Event::wait({first, second});
  session.queue.finish();
  EXPECT(*order == "12" && order.use_count() == 1 && first.reference_count() == 1);
}

int main() {
  loader_init({});
  for (const Adapter &adapter : Adapter::get()) {
    if (adapter.backend() != Backend::native_cpu) {
      continue;
    }
    const Session session{Device::get(Platform::get(adapter).at(0), DeviceType::all).at(0)};
    copying_retains_and_destroying_releases(session);
    handles_mix_with_c(session);
    queries_have_their_own_types(session);
    a_chain_reaches_the_adapter(session);
    an_error_has_the_code_the_function_and_the_message(session);
    a_function_runs_in_its_turn_and_is_then_destroyed(session);
    std::puts("all hold");
  }
  loader_tear_down();
}
