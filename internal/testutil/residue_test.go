package testutil

import (
	"encoding/binary"
	"runtime"
	"testing"
	"time"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

var plantedKey = [32]byte([]byte("\x9d\x61\xb1\x9d\xef\xfd\x5a\x60\xba\x84\x4a\xf4\x92\xec\x2c\xc4\x44\x49\xc5\x69\x7b\x32\x69\x19\x70\x3b\xac\x03\x1c\xae\x7f\x60"))

// A verdict records whether a check failed.
type verdict struct {
	testing.TB
	failed bool
}

func (v *verdict) Error(...any)          { v.failed = true }
func (v *verdict) Errorf(string, ...any) { v.failed = true }

// spins makes a loop last far longer than a signal takes to arrive, so that
// nearly every dump stops in it.
const spins = 200_000

//go:noinline
func spin(key *[32]byte) (sum byte) {
	for i := range spins {
		sum += key[i%32]
	}
	return sum
}

//go:noinline
func takesArray(key [32]byte) byte { return spin(&key) }

//go:noinline
func takesWord(w uint32) uint32 { return uint32(spin(&plantedKey)) + w }

//go:noinline
func copiesKey[Frame [512]byte | [8 << 10]byte]() {
	var frame Frame
	for i, b := range &plantedKey {
		frame[i] = b
	}
	escape(&frame[0])
}

//go:noinline
func escape(*byte) {}

// ignores never stores its arguments, so their slots keep what was there.
//
//go:noinline
func ignores(_, _, _, _, _, _ uint64) { spin(&plantedKey) }

//go:noinline
func callsIgnores() { ignores(0, 0, 0, 0, 0, 0) }

// fillsFrame leaves the key in all of a dead frame.
//
//go:noinline
func fillsFrame() {
	var frame [8][32]byte
	for i := range frame {
		frame[i] = plantedKey
	}
	escape(&frame[0][0])
}

// inRegisters mixes words of the key, which it never stores.
//
//go:noinline
func inRegisters(key *[32]byte) (sum uint64) {
	le := binary.LittleEndian
	a, b, c, d := le.Uint64(key[:]), le.Uint64(key[8:]), le.Uint64(key[16:]), le.Uint64(key[24:])
	for range spins / 2 {
		sum = (sum*a+b)*c + d
	}
	return sum
}

// deepIgnores has slots where preemption saves the registers of inRegisters.
//
//go:noinline
func deepIgnores(depth int) {
	if depth > 0 {
		deepIgnores(depth - 1)
	}
	ignores(0, 0, 0, 0, 0, 0)
}

// lateFault shows the key only after the first time slice, between calls.
func lateFault() {
	for start := time.Now(); time.Since(start) < timeSlice; {
	}
	callsOften(plantedKey, time.Now())
}

//go:noinline
func callsOften(_ [32]byte, start time.Time) {
	for time.Since(start) < 10*timeSlice {
	}
}

var deadKeys []byte

// farIgnores has slots below any that the allocator writes.
//
//go:noinline
func farIgnores() {
	var gap [4 << 10]byte
	escape(&gap[0])
	callsIgnores()
}

func TestNoSecretInDumps(t *testing.T) {
	t.Setenv("CTCRYPTO_DUMPS", "500")
	for _, c := range []struct {
		name      string
		op        func()
		leaks     bool
		amd64Only bool
		dumps     string
	}{
		{name: "pointer", op: func() { spin(&plantedKey) }},
		{name: "array", op: func() { takesArray(plantedKey) }, leaks: true},
		{name: "word", op: func() { takesWord(binary.BigEndian.Uint32(plantedKey[4:])) }, leaks: true},
		{name: "late (after 10 ms)", op: lateFault, leaks: true, dumps: "10000"},
		{name: "stale slot", op: func() { fillsFrame(); callsIgnores() }, leaks: true, amd64Only: true},
		{name: "saved registers", op: func() { inRegisters(&plantedKey); deepIgnores(3) }, amd64Only: true},
		{name: "dead keys on the heap", op: func() {
			deadKeys = make([]byte, 8<<10)
			for i := 0; i < len(deadKeys); i += len(plantedKey) {
				copy(deadKeys[i:], plantedKey[:])
			}
			farIgnores()
		}, amd64Only: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.amd64Only && runtime.GOARCH != "amd64" {
				t.Skip("needs the frames of amd64")
			}
			if c.dumps != "" {
				t.Setenv("CTCRYPTO_DUMPS", c.dumps)
			}
			v := &verdict{TB: t}
			if NoSecretInDumps(v, c.op, plantedKey[:]); v.failed != c.leaks {
				t.Errorf("the check failed: %v, want %v", v.failed, c.leaks)
			}
		})
	}
}

func TestClearsItsStack(t *testing.T) {
	shallow, deep := func() { copiesKey[[512]byte]() }, func() { copiesKey[[8 << 10]byte]() }
	for name, c := range map[string]struct {
		op    func()
		leaks bool
	}{
		"not cleared":        {shallow, true},
		"cleared":            {func() { ct.Do[ct.Small](shallow) }, false},
		"cleared too little": {func() { ct.Do[ct.Small](deep) }, true},
		"cleared deep":       {func() { ct.Do[ct.Medium](deep) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			v := &verdict{TB: t}
			if ClearsItsStack(v, c.op, plantedKey[:]); v.failed != c.leaks {
				t.Errorf("the check failed: %v, want %v", v.failed, c.leaks)
			}
		})
	}
}
