package testutil

import (
	"encoding/binary"
	"testing"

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

//go:noinline
func spin(key *[32]byte) (sum byte) {
	for i := range 5000 {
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

func TestNoSecretInDumps(t *testing.T) {
	t.Setenv("CTCRYPTO_DUMPS", "2000")
	for name, c := range map[string]struct {
		op    func()
		leaks bool
	}{
		"pointer": {func() { spin(&plantedKey) }, false},
		"array":   {func() { takesArray(plantedKey) }, true},
		"word":    {func() { takesWord(binary.BigEndian.Uint32(plantedKey[4:])) }, true},
	} {
		v := &verdict{TB: t}
		if NoSecretInDumps(v, c.op, plantedKey[:]); v.failed != c.leaks {
			t.Errorf("%s: the check failed: %v, want %v", name, v.failed, c.leaks)
		}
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
		v := &verdict{TB: t}
		if ClearsItsStack(v, c.op, plantedKey[:]); v.failed != c.leaks {
			t.Errorf("%s: the check failed: %v, want %v", name, v.failed, c.leaks)
		}
	}
}
