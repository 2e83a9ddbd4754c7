package rsa

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/internal/rawrsa"
)

func TestRawLibrary(t *testing.T) {
	key, err := GenerateKey(nil, 2048)
	if err != nil {
		t.Fatal(err)
	}
	c, _ := key.Components()
	load := func(blinding io.Reader) rawrsa.PrivateKey {
		raw, err := rawrsa.Library.LoadRawKey(c.N, c.E, c.D, c.P, c.Q, c.Qinv, blinding)
		if err != nil {
			t.Fatal(err)
		}
		return raw
	}
	message, out := bytes.Repeat([]byte{7}, len(c.N)), make([]byte, len(c.N))
	want := new(big.Int).Exp(new(big.Int).SetBytes(message), big.NewInt(int64(c.E)), new(big.Int).SetBytes(c.N))
	if err := rawrsa.Library.RSAEP(out, message, c.N, c.E); err != nil || new(big.Int).SetBytes(out).Cmp(want) != 0 {
		t.Fatalf("RSAEP gave %x, %v", out, err)
	}
	raw := load(nil)
	if err := raw.RSADP(out, out); err != nil || !bytes.Equal(out, message) {
		t.Errorf("RSADP gave %x, %v", out, err)
	}
	if rawrsa.Library.RSAEP(out, c.N, c.N, c.E) == nil || raw.RSADP(out, c.N) == nil {
		t.Error("the modulus was taken as an input")
	}
	if err := load(iotest.ErrReader(io.ErrClosedPipe)).RSADP(out, message); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a broken source of blinding gave %v", err)
	}
	if raw.Wipe(); raw.RSADP(out, message) == nil {
		t.Error("a wiped key still works")
	}
}
