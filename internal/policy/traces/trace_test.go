package traces

import (
	"bytes"
	cryptorand "crypto/rand"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var traceAll = os.Getenv("CTCRYPTO_TRACES") == "all"

// uses lists the primitives on whose kernels an operation is traced. Features
// that none of those kernels needs are turned off, so that a long operation
// can be emulated.
type uses []*backend.Primitive

// tiers are the features of amd64 processors, from the best to none.
var tiers = []cpu.Features{
	^cpu.Features(0),
	cpu.AVX2 | cpu.BMI1 | cpu.BMI2 | cpu.ADX | cpu.VAES | cpu.VPCLMULQDQ,
	cpu.SSE41 | cpu.AES | cpu.PCLMULQDQ | cpu.SHA,
	0,
}

// settings is like [trial.Each], but visits fewer mixtures of kernels: that
// of each tier, and then those that reach a kernel which the tiers did not.
func (u uses) settings(yield func(name string) bool) {
	names, kernels := map[string]bool{}, map[string]bool{}
	visit := func(name string, always bool) bool {
		before := len(kernels)
		for _, p := range u {
			kernels[p.Name+p.Selected().String()] = true
		}
		skip := names[name] || !always && len(kernels) == before
		names[name] = true
		return skip || yield(name)
	}
	best := func(tier cpu.Features) bool {
		defer trial.Restrict(trial.Limit{Features: tier})()
		for name := range trial.Each(u...) {
			return visit(name, true)
		}
		return true
	}
	for _, tier := range tiers {
		if !best(tier) {
			return
		}
	}
	for name := range trial.Each(u...) {
		if !visit(name, false) {
			return
		}
	}
}

// An operation is one comparison of traces.
type operation struct {
	name   string
	uses   uses
	sample bool // CTCRYPTO_FULL=1 traces it
	size   int  // of the secrets that cttest is to supply

	// secrets, if set, makes them instead. It holds the preparation whose
	// allocations depend on the secret.
	secrets func() [][]byte
	prepare func(secret []byte) func()
}

// check is what becomes of each operation. dit_test.go has another.
var check = operation.run

func trace(t *testing.T, operations ...operation) {
	for _, op := range operations {
		t.Run(op.name, func(t *testing.T) { check(op, t) })
	}
}

func (op operation) run(t *testing.T) {
	if !traceAll && (!op.sample || testing.Short()) {
		t.Skip("CTCRYPTO_TRACES=all traces it")
	}
	if !traceAll {
		testutil.Full(t)
	}
	for name := range op.uses.settings {
		t.Run(name, op.compare)
		if !traceAll {
			break
		}
	}
}

func (op operation) compare(t *testing.T) {
	var needs cpu.Features
	for _, p := range op.uses {
		needs |= p.Selected().Needs
	}
	defer trial.Restrict(trial.Limit{Features: needs})()
	defer func() {
		if t.Skipped() && (traceAll || os.Getenv("CI") == "true") {
			t.Error("this trace is required")
		}
	}()
	if op.secrets != nil {
		cttest.CheckSecrets(t, op.secrets(), op.prepare)
	} else {
		cttest.Check(t, op.size, op.prepare)
	}
}

// patterns returns all-zero, all-one and pseudorandom bytes.
func patterns(size int, seed byte) [3][]byte {
	random := make([]byte, size)
	rand.NewChaCha8([32]byte{seed}).Read(random)
	return [3][]byte{make([]byte, size), bytes.Repeat([]byte{0xff}, size), random}
}

// derived makes a secret from each pattern.
func derived(size int, derive func(pattern []byte) []byte) func() [][]byte {
	return func() (secrets [][]byte) {
		for _, pattern := range patterns(size, 0) {
			secrets = append(secrets, derive(pattern))
		}
		return secrets
	}
}

// readingFrom runs f with source in place of crypto/rand.
func readingFrom(source io.Reader, f func()) {
	system := cryptorand.Reader
	defer func() { cryptorand.Reader = system }()
	cryptorand.Reader = source
	f()
}

// keep uses a result, so that the compiler cannot drop the work behind it.
//
//go:noinline
func keep[T any](T) {}

// must stops a trace that would only compare two early errors.
//
//go:noinline
func must[T any](v T, err error) T {
	succeed(err)
	return v
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

func refuse[T any](_ T, err error) {
	if err == nil {
		panic("a forgery was accepted")
	}
}

// forge returns a copy of an authentic value with one wrong byte among its
// last n. Which byte depends on the secret, so an early exit would show.
func forge(authentic []byte, n int, secret []byte) []byte {
	forged := bytes.Clone(authentic)
	forged[len(forged)-1-int(secret[0])%n] ^= 1
	return forged
}
