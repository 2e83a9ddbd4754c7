//go:build dit && arm64

// This file checks that every operation sets arm64's DIT bit and restores it.
// ".ci/run dit" builds it so that each function of the module with a stack check
// first calls onEntry, which reads the register. This package and ct are built
// without inlining, so that entering the library or ct.WithDIT is a call.
//
// It cannot see arithmetic, an inlined call or a call of a leaf, beside the call
// that sets DIT in one function.

package traces

import (
	"crypto/subtle"
	"hash"
	"maps"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	_ "unsafe" // for go:linkname

	"golang.org/x/sys/cpu"

	"github.com/ctcrypto/ctcrypto/field/p256"
	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

//go:linkname ditSupported internal/runtime/sys.DITSupported
var ditSupported bool

//go:linkname ditIsSet internal/runtime/sys.DITEnabled
func ditIsSet() bool

func init() {
	ditSupported, cpu.ARM64.HasDIT = true, true // QEMU has the register, but does not tell Go so
	check = operation.checkDIT
}

// leftToCaller matches the operations whose docs leave DIT to their caller.
var leftToCaller = regexp.MustCompile(strings.Join([]string{
	`^field/`,
	`^curves/edwards25519\.\(\*Scalar\)`,
	`^curves/(nist|edwards25519)\.\(\*\w*Point\)\.(Set|SetBytes|Bytes\w*|Add|Subtract|Double|Negate|MultByCofactor|Select|Equal|IsInfinity)$`,
	`^rsa/(internal/bignum|testdata/prime)\.`,
}, "|"))

// public matches the functions that compute on no secret, with all they call.
var public = regexp.MustCompile(strings.Join([]string{
	`^internal/(backend|buffer|cpu)\.`,
	// Sizes, positions and empty values.
	`\.(Size|BlockSize|NonceSize|Overhead|Seek|SeekBlock|SetCounter|SetIV)$`,
	`^(hash/sha\d+|internal/hashes/md)\.(New(\d.*|SHAKE.*)?|\(\*(Hash|Digest)\)\.Reset)$|^curves/edwards25519\.New`,
	`^internal/hashes/blake2\.(\w+Size|wide|checkKey|newHash|newXOF|unknownLength|\(\*expander\[\.\.\.\]\)\.left)(\[\.\.\.\])?$`,
	// Checks of lengths and options, and the choice of a kernel.
	`^hash/internal/(registry\.|mac\.DirectOver$)|^internal/hashes\.Kind$|^hash/hkdf\.newKey$`,
	`^aesct\.(checkIV|.*\.checked|.*\.kernelOf)$|^curves/ecdsa\.check(Length|RFC6979)$|^curves/ed25519\.Options`,
	`^rsa\.(ownHasher|\(\*OAEPOptions\)\.scheme|.*\.checkSessionKeyLen)$|^keys\.(digestOf|rsaSignerOpts)$`,
	`^lattice/mldsa\.(readOptions|MLDSA\d+)$|^internal/lattice/dsa\.\(\*Parameters\)`,
	// Public keys and signatures. ECDSA compares private keys by their public ones.
	`\(\*PublicKey\)|\.\w*PublicKey$|^keys\.(indexOfOwn|parseLeaf|\(\*bundle\)\.chainFrom)$`,
	`^curves/ecdsa\.(form\.append|\(\*PrivateKey\)\.Equal)$`,
	`^lattice/mlkem\.\(\*\w+\)\.(key|EncapsulationKey|Encapsulator)$`,
	// These only hold, move or zero a secret.
	`^internal/secret\.(New|Holder|ReadRandom)|^internal/ct\.(Scrub|ClearSlots|clearStack|small|medium|large|huge|registers)`,
	`\.(Wipe|acquire|readRandom)$|^ghashct\.\(\*Hash\)\.Reset$`,
}, "|"))

// A watch collects the library's call stacks, innermost function first.
type watch struct {
	wasSet  bool
	unset   map[string][]string // the stacks on entry without DIT, by their text
	setters map[string]bool     // the functions under which DIT came on
}

var watching *watch

// onEntry runs in a function's prologue, where the stack must not move.
//
//go:nosplit
func onEntry() {
	if w := watching; w != nil {
		set := ditIsSet()
		if !set || !w.wasSet {
			watching = nil
			w.record(set)
			watching = w
		}
		w.wasSet = set
	}
}

func (w *watch) record(set bool) {
	var pcs [64]uintptr
	var stack []string
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs[:])]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if _, name, ours := strings.Cut(frame.Function, "/ctcrypto/"); ours && !strings.HasPrefix(name, "internal/policy/") {
			stack = append(stack, name)
			// What ct.WithDIT runs may be a leaf, which never calls onEntry.
			w.setters[name] = w.setters[name] || set || stack[0] == "internal/ct.WithDIT"
		}
	}
	if !set && stack != nil {
		w.unset[strings.Join(stack, " < ")] = stack
	}
}

//go:noinline
func growStack() {
	var frame [512 << 10]byte
	keep(&frame[0])
}

func observe(f func()) *watch {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	growStack()
	w := &watch{unset: map[string][]string{}, setters: map[string]bool{}}
	watching = w
	defer func() { watching = nil }()
	f()
	return w
}

// withoutDIT lists the functions that f enters without DIT, and that neither go on
// to set it nor are excused. Each stands for all that it calls.
func withoutDIT(f func(), excused *regexp.Regexp) []string {
	w, found := observe(f), map[string]bool{}
	for _, stack := range w.unset {
		if excused.MatchString(stack[len(stack)-1]) || slices.ContainsFunc(stack, public.MatchString) {
			continue
		}
		for i, name := range slices.Backward(stack) {
			if !w.setters[name] {
				found[strings.Join(stack[i:], " < ")] = true
				break
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

func (op operation) checkDIT(t *testing.T) {
	secret := patterns(op.size, 0)[2]
	if op.secrets != nil {
		secret = op.secrets()[0]
	}
	for _, stack := range withoutDIT(op.prepare(slices.Clone(secret)), leftToCaller) {
		t.Errorf("DIT is not set in %s", stack)
	}
	if ditIsSet() {
		t.Fatal("DIT is left set")
	}
	again := op.prepare(secret)
	subtle.WithDataIndependentTiming(func() {
		if w := observe(again); len(w.unset) > 0 || !ditIsSet() {
			t.Error("the caller's DIT is cleared")
		}
	})
}

// The control: it fails too if the build did not install onEntry.
func TestMissingDITShows(t *testing.T) {
	nothing := regexp.MustCompile(`^$`)
	half := func() {
		sha256.Sum256(nil)
		must(new(p256.Element).SetBytes(make([]byte, 32)))
	}
	if found := withoutDIT(half, nothing); !slices.Equal(found, []string{"field/p256.(*Element).SetBytes"}) {
		t.Errorf("with DIT in one call of two, it found %q", found)
	}
	if found := withoutDIT(func() { ct.WithDIT(half) }, nothing); found != nil {
		t.Errorf("with DIT in both, it found %q", found)
	}
}

// panicking is a hash that reports the DIT bit by a panic.
type panicking struct{ hash.Hash }

func (panicking) Write([]byte) (int, error) { panic(ditIsSet()) }

func TestDITIsRestoredAfterPanic(t *testing.T) {
	report := func() { panic(ditIsSet()) }
	for name, f := range map[string]func(){
		"ct.WithDIT": func() { ct.WithDIT(report) },
		"ct.Do":      func() { ct.Do[ct.Small](report) },
		"HKDF":       func() { hkdf.Extract(func() panicking { return panicking{sha256.New()} }, nonce, nil) },
	} {
		try := func() {
			before := ditIsSet()
			defer func() {
				if inside := recover(); inside != true || ditIsSet() != before {
					t.Errorf("%s: DIT is %v before, %v inside and %v after", name, before, inside, ditIsSet())
				}
			}()
			f()
		}
		try()
		subtle.WithDataIndependentTiming(try)
	}
}
