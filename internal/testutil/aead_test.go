//go:build linux && amd64 && !purego

package testutil

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"os"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// faulty is a sound AEAD with one fault planted in it.
type faulty struct {
	cipher.AEAD
	fault string
}

var (
	sinkByte  byte
	sinkSlice []byte
)

func (f faulty) Seal(dst, nonce, plain, aad []byte) []byte {
	switch {
	case f.fault == "over-read" && len(plain) == 77:
		sinkByte = unsafe.Slice(&plain[0], 78)[77]
	case f.fault == "allocation":
		sinkSlice = make([]byte, 100)
	case f.fault == "wrong length" && len(plain) == 2099:
		aad = append(bytes.Clone(aad), 0)
	}
	return f.AEAD.Seal(dst, nonce, plain, aad)
}

func (f faulty) Open(dst, nonce, sealed, aad []byte) ([]byte, error) {
	plain, err := f.AEAD.Open(dst, nonce, sealed, aad)
	if err != nil && f.fault == "plaintext left" && len(sealed) > f.Overhead() {
		_ = append(dst, 'x')
	}
	return plain, err
}

// TestPlanted is the child process of TestAEADFindsPlantedFaults.
func TestPlanted(t *testing.T) {
	fault := os.Getenv("CTCRYPTO_FAULT")
	if fault == "" {
		t.Skip("runs only as a child process")
	}
	block, _ := aes.NewCipher(make([]byte, 16))
	sound, _ := cipher.NewGCM(block)
	AEAD(t, faulty{sound, fault}, sound)
}

func TestAEADFindsPlantedFaults(t *testing.T) {
	if testing.Short() {
		t.Skip("starts processes")
	}
	run := func(fault, check string) ([]byte, error) {
		return Child(t, "^TestPlanted$/"+check, "CTCRYPTO_FAULT="+fault)
	}
	if out, err := run("none", "Lengths|Allocations|Forgery"); err != nil {
		t.Fatalf("the sound AEAD fails: %s", out)
	}
	for _, c := range []struct{ fault, check, want string }{
		{"over-read", "Lengths", "unexpected fault address"},
		{"wrong length", "Lengths", "Seal of 2099 bytes"},
		{"allocation", "Allocations", "Seal allocates"},
		{"plaintext left", "Forgery", "must zero the plaintext"},
	} {
		if out, err := run(c.fault, c.check); err == nil || !bytes.Contains(out, []byte(c.want)) {
			t.Errorf("%s: want a failure about %q, got (%v) %.300s", c.fault, c.want, err, out)
		}
	}
}

// Go's own AES-GCM gives a whole message to one assembly call.
func TestOneLongCallHoldsUpTheWorld(t *testing.T) {
	if testing.Short() || Emulated() || !cpu.Enabled().Contains(cpu.AES|cpu.PCLMULQDQ|cpu.SSE41) {
		t.Skip("needs 64 MiB and AES-NI")
	}
	block, _ := aes.NewCipher(make([]byte, 16))
	gcm, _ := cipher.NewGCM(block)
	seal := func(buf []byte) { gcm.Seal(buf[:0], make([]byte, 12), buf, nil) }
	for range 3 {
		if stopsMidway(t, seal) {
			t.Fatal("an unbroken call passes for a preemptible one")
		}
	}
}
