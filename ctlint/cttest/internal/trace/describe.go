package trace

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// String names the source line at which the runs part, and how they do.
func (d *Difference) String() string {
	from := ""
	if d.Caller != 0 {
		from = "\n\treached from " + Place(d.Caller)
	}
	if d.Want.PC == d.Got.PC {
		return fmt.Sprintf("a memory access differs at %s%s\n\tone run has %#x, the other %#x",
			Place(d.Want.PC), from, d.Want.Address, d.Got.Address)
	}
	return fmt.Sprintf("a branch differs at %s%s\n\tone run goes on to %s\n\tthe other to %s",
		Place(d.Last.PC), from, Place(d.Want.PC), Place(d.Got.PC))
}

// caller returns the last instruction outside the standard library, or zero
// if that is the last of all or there is none.
func caller(events []Event) uint64 {
	root, _ := strings.CutSuffix(file(uint64(reflect.ValueOf(strings.Fields).Pointer())), "strings/strings.go")
	for i, event := range slices.Backward(events) {
		if !isStandard(file(event.PC), root) {
			if i < len(events)-1 {
				return event.PC
			}
			break
		}
	}
	return 0
}

// isStandard reports whether a file is under root. With -trimpath root is
// empty, and only a module's files start with a domain name.
func isStandard(file, root string) bool {
	first, _, _ := strings.Cut(file, "/")
	return strings.HasPrefix(file, root) && (root != "" || !strings.Contains(first, "."))
}

func file(pc uint64) (name string) {
	if f := runtime.FuncForPC(uintptr(pc)); f != nil {
		name, _ = f.FileLine(uintptr(pc))
	}
	return name
}

// Place names the line of an instruction, and the calls it is inlined in.
func Place(pc uint64) string {
	if pc == 0 {
		return "the end of its trace"
	}
	// CallersFrames takes return addresses, and expands the inlined calls of
	// an address only when another follows it.
	frames := runtime.CallersFrames([]uintptr{uintptr(pc) + 1, 0})
	var lines []string
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function != "" {
			name := frame.Function[strings.LastIndex(frame.Function, "/")+1:]
			lines = append(lines, fmt.Sprintf("%s:%d (%s)", frame.File, frame.Line, name))
		}
	}
	if lines == nil {
		return fmt.Sprintf("%#x, outside Go code", pc)
	}
	return strings.Join(lines, ", inlined at ")
}

// inHarness reports whether pc is in the first marker or in its caller.
func inHarness(pc uint64) bool {
	beginPC, _ := Markers()
	prefix := strings.TrimSuffix(runtime.FuncForPC(uintptr(beginPC)).Name(), "begin")
	name := runtime.FuncForPC(uintptr(pc)).Name()
	return name == prefix+"begin" || name == prefix+"end" || name == prefix+"(*Job).child"
}
