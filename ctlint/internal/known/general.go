package known

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

// Arithmetic.
func init() {
	const bits = "math/bits."
	def(bits, "Add Add32 Add64 Sub Sub32 Sub64", computes(0, 1, 2), gets(result(1), 0, 1, 2))
	def(bits, "Mul Mul32 Mul64", computes(0, 1), gets(result(1), 0, 1))
	def(bits, "RotateLeft RotateLeft8 RotateLeft16 RotateLeft32 RotateLeft64", computes(0, 1), leaks(finding.ShiftCount, 1))
	def(bits, "Reverse Reverse32 Reverse64 ReverseBytes ReverseBytes16 ReverseBytes32 ReverseBytes64", computes(0))
	def(bits, "Div Div32 Div64", computes(0, 1, 2), gets(result(1), 0, 1, 2), leaks(finding.Division, 0, 1, 2))
	def(bits, "Rem Rem32 Rem64", computes(0, 1, 2), leaks(finding.Division, 0, 1, 2))
	for _, name := range []string{"Len", "LeadingZeros", "TrailingZeros", "OnesCount"} {
		def(bits, name+" "+name+"8 "+name+"16 "+name+"32 "+name+"64", computes(0), leaks(finding.TableArith, 0))
	}
	def(bits, "Reverse8 Reverse16", computes(0), leaks(finding.TableArith, 0))

	// The compiler replaces the bodies of these.
	def("crypto/internal/constanttime.", "ByteEq Eq LessOrEq", computes(0, 1))
	def("crypto/internal/constanttime.", "Select", computes(0, 1, 2))
}

// Fixed-width integers.
func init() {
	order := func(name string) string { return on("encoding/binary." + name) }
	for _, name := range []string{"littleEndian", "bigEndian", "ByteOrder"} {
		def(order(name), "Uint16 Uint32 Uint64", safe(0), computes(1))
		def(order(name), "PutUint16 PutUint32 PutUint64", safe(0), gets(pointee(1), 2))
	}
	for _, name := range []string{"littleEndian", "bigEndian", "AppendByteOrder"} {
		def(order(name), "AppendUint16 AppendUint32 AppendUint64", safe(0), appends(1, 2))
	}
}

// Fixed-size values.
func init() {
	const binary = "encoding/binary."
	decodes := all(calls(1, "Uint16", buffer), calls(1, "Uint32", buffer), calls(1, "Uint64", buffer), gets(target(2), buffer))
	word := held(buffer) // as secret as all that is in the buffer
	encodes := all(gets(pointee(buffer), 2), calls(1, "PutUint16", buffer, word), calls(1, "PutUint32", buffer, word), calls(1, "PutUint64", buffer, word))
	def(binary, "Read", reads(0), decodes, creates(target(2), model.Entropy))
	def(binary, "Decode", gets(pointee(buffer), 0), decodes)
	def(binary, "Write", encodes, hands(0, "Write", buffer))
	def(binary, "Encode", encodes, gets(pointee(0), 2))
	def(binary, "Append", encodes, appends(0, 2))
	def(binary, "Size", safe(0))
}

// Containers.
func init() {
	def("slices.", "Equal Compare", computes(0, 1), compares(0, 1))
	def("reflect.", "DeepEqual", computes(0, 1), compares(0, 1))
	def("reflect.", "TypeOf", safe(0))
	def(on("reflect.Value"), "Type Kind NumField Len Cap IsNil IsValid", safe(0))
	def("maps.", "Clone", shares(result(0), 0))

	// Elements only change places, as the function says.
	def("sort.", "Slice SliceStable SliceIsSorted", safe(0), asks(1, "", outside, outside), varies(answer))
}

// Iterators that are pulled. The two buffers hold what has been yielded.
func init() {
	runs := func(yield int) effect { return hands(0, "", yield) }
	returned := func(next int) effect { return moves(result(0), next) }
	def("iter.", "Pull Pull2", closure("iter.yield", runs), closure("iter.next", returned), later)
	defClosure("iter.yield", moves(state(buffer), 0), moves(state(scratch), 1))
	defClosure("iter.next", moves(result(0), held(buffer)), moves(result(1), held(scratch)))
}

// Contexts. One is taken for the set of the values in it, whatever their keys,
// so that deriving it costs nothing. A type assertion picks among them.
func init() {
	const context = "context."
	derives := moves(result(0), 0)
	def(context, "Background TODO")
	def(context, "WithValue", moves(result(0), 0, 2), equates(1))
	def(context, "WithCancel WithCancelCause WithoutCancel", derives)
	def(context, "WithDeadline WithTimeout", derives, varies(1))
	def(context, "WithDeadlineCause WithTimeoutCause", derives, varies(1), escapes(2))
	def(context, "AfterFunc", safe(0), calls(1, ""), later)
	def(context, "Cause", safe(0))
	def(on(context+"Context"), "Value", derives, equates(1))
	def(on(context+"Context"), "Deadline Done Err", safe(0))
}

// Errors. The search of a chain goes by dynamic types, which are public.
func init() {
	def("errors.", "Is", calls(0, "Unwrap"), calls(0, "Is", 1), equates(0, 1))
	def("errors.", "As", calls(0, "Unwrap"), calls(0, "As", 1), gets(target(1), 0))
	def("errors.", "AsType", calls(0, "Unwrap"), calls(0, "As", outside), computes(0))
}

// Readers. One fills its buffer and does not look at what was there. A reader
// that merely holds a known key, as a connection does, is not taken to yield it.
func init() {
	def(on("io.Reader"), "Read", getsDeclared(pointee(1), 0), creates(pointee(1), model.Entropy))
	fills := all(reads(0), gets(pointee(1), buffer), creates(pointee(1), model.Entropy))
	def("io.", "ReadFull", fills)
	def("io.", "ReadAtLeast", fills, sized(2))
	def("io.", "ReadAll", reads(0), computes(buffer), creates(result(0), model.Entropy))

	copies := all(reads(1), hands(0, "Write", buffer), calls(1, "WriteTo", 0), calls(0, "ReadFrom", 1))
	def("io.", "Copy", copies)
	def("io.", "CopyN", copies, sized(2))
	def("io.", "CopyBuffer", copies, gets(pointee(2), buffer))
}

// Synchronisation and the collector.
func init() {
	def("runtime.", "KeepAlive", safe(0))
	def("runtime.", "SetFinalizer", moves(state(buffer), 0, unboxed(0)), hands(unboxed(1), "", held(buffer)), later)
	def("runtime.", "AddCleanup", safe(0), hands(1, "", 2), later)
	def("time.", "AfterFunc", varies(0), calls(1, ""), later)
	def(on("*sync.Mutex"), "Lock TryLock Unlock", safe(0))
	def(on("*sync.RWMutex"), "Lock TryLock Unlock RLock TryRLock RUnlock", safe(0))
	def(on("*sync.Cond"), "Wait Signal Broadcast", safe(0))
	def(on("*sync.WaitGroup"), "Add", safe(0), varies(1))
	def(on("*sync.WaitGroup"), "Done Wait", safe(0))
	def(on("*sync.WaitGroup"), "Go", safe(0), calls(1, ""), later)
	def(on("*sync.Once"), "Do", safe(0), calls(1, ""), later)

	def(on("*sync.Pool"), "Put", holds(1))
	def(on("*sync.Pool"), "Get", releasesAny, field(0, "New", func(fn int) effect { return asks(fn, "") }), moves(result(0), answer))
	key := leaks(finding.MapKey, 1)
	def(on("*sync.Map"), "Store", key, holds(2))
	def(on("*sync.Map"), "Load LoadAndDelete", key, releasesAny)
	def(on("*sync.Map"), "LoadOrStore Swap", key, holds(2), releasesAny)
	def(on("*sync.Map"), "CompareAndDelete", key, equates(held(0), 2))
	def(on("*sync.Map"), "CompareAndSwap", key, equates(held(0), 2), holds(3))
	def(on("*sync.Map"), "Range", hands(1, "", outside, held(0)))
	def(on("*sync.Map"), "Delete", safe(0), key)
	def(on("*sync.Map"), "Clear", safe(0))

	const atomic = "sync/atomic."
	for t, releases := range map[string]effect{"Value": releasesAny, "Pointer[T]": releases} {
		def(on("*"+atomic+t), "Load", releases)
		def(on("*"+atomic+t), "Store", holds(1))
		def(on("*"+atomic+t), "Swap", holds(1), releases)
	}
	def(on("*"+atomic+"Pointer[T]"), "CompareAndSwap", safe(1), holds(2))
	def(on("*"+atomic+"Value"), "CompareAndSwap", equates(held(0), 1), holds(2))

	updates := all(gets(pointee(0), 1), computes(0, 1))
	for _, t := range []string{"Bool", "Int32", "Int64", "Uint32", "Uint64", "Uintptr"} {
		def(on("*"+atomic+t), "Load", computes(0))
		def(on("*"+atomic+t), "Store", gets(pointee(0), 1))
		def(on("*"+atomic+t), "Swap", updates)
		if t != "Bool" {
			def(on("*"+atomic+t), "Add", updates)
			def(atomic, "Load"+t, computes(0))
			def(atomic, "Store"+t, gets(pointee(0), 1))
			def(atomic, "Swap"+t+" Add"+t, updates)
			def(on("*"+atomic+t), "And Or", updates)
			def(atomic, "And"+t+" Or"+t, updates)
		}
	}
}
