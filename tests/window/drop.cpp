#include "window/drop.hpp"

#include <X11/Xlib.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "base/deadline.hpp"
#include "base/errors.hpp"

namespace argand {
namespace {

/// The test's display has no window manager, and nothing else on it that takes a drop.
::Window drop_target(Display* display, ::Window parent) {
  int count = 0;
  const std::unique_ptr<Atom, decltype(&XFree)> names(XListProperties(display, parent, &count),
                                                      XFree);
  if (std::count(names.get(), names.get() + count, XInternAtom(display, "XdndAware", False)) > 0)
    return parent;
  ::Window ignored = 0;
  ::Window* children = nullptr;
  unsigned child_count = 0;
  XQueryTree(display, parent, &ignored, &ignored, &children, &child_count);
  const std::unique_ptr<::Window, decltype(&XFree)> owner(children, XFree);
  for (const ::Window child : std::span(children, child_count)) {
    if (const ::Window found = drop_target(display, child)) return found;
  }
  return 0;
}

}  // namespace

void drop_on_window(const std::string& display_name, const std::string& uris) {
  const std::unique_ptr<Display, decltype(&XCloseDisplay)> connection(
      XOpenDisplay(display_name.c_str()), XCloseDisplay);
  Display* display = connection.get();
  if (display == nullptr) throw Error("cannot open display " + display_name);
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const ::Window root = XDefaultRootWindow(display);
  const ::Window target = drop_target(display, root);
  if (target == 0) throw Error("no window takes a drop");
  const ::Window source = XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0);
  const auto send = [&](const char* type, const std::array<unsigned long, 5>& words) {
    XEvent event{};
    event.xclient = {
        .type = ClientMessage, .window = target, .message_type = atom(type), .format = 32};
    std::ranges::copy(words, event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  constexpr unsigned long version = 5UL << 24;
  constexpr unsigned long place = (200UL << 16) | 200UL;
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  send("XdndEnter", {source, version, atom("text/uri-list")});
  send("XdndPosition", {source, 0, place, CurrentTime, atom("XdndActionCopy")});
  send("XdndDrop", {source, 0, CurrentTime});

  Deadline deadline(120);
  const Atom finished = atom("XdndFinished");
  for (XEvent event{}; event.type != ClientMessage || event.xclient.message_type != finished;) {
    while (XPending(display) == 0) deadline.wait_for(XConnectionNumber(display), POLLIN);
    XNextEvent(display, &event);
    if (event.type != SelectionRequest) continue;
    const XSelectionRequestEvent& request = event.xselectionrequest;
    XChangeProperty(display, request.requestor, request.property, request.target, 8,
                    PropModeReplace, reinterpret_cast<const unsigned char*>(uris.data()),
                    static_cast<int>(uris.size()));
    XEvent reply{};
    reply.xselection = {.type = SelectionNotify,
                        .requestor = request.requestor,
                        .selection = request.selection,
                        .target = request.target,
                        .property = request.property,
                        .time = request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
  }
}

}  // namespace argand
