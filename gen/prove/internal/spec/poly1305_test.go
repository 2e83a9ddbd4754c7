package spec

import (
	"bytes"
	"crypto/sha512"
	"encoding/binary"
	"math/big"
	"slices"
	"testing"

	"golang.org/x/crypto/poly1305" //lint:ignore SA1019 it is the oracle

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
)

func TestPoly1305(t *testing.T) {
	number := func(b []byte) *big.Int {
		b = slices.Clone(b)
		slices.Reverse(b)
		return new(big.Int).SetBytes(b)
	}
	message, key := sha512.Sum512(nil), [32]byte(bytes.Repeat([]byte{0xff}, 32))
	var r []byte
	for _, word := range Poly1305Clamp {
		r = binary.LittleEndian.AppendUint64(r, word)
	}
	accumulator := modpoly.Zero(Poly1305Prime)
	for block := range slices.Chunk(message[:], 16) {
		accumulator = Poly1305Block(accumulator, modpoly.Const(Poly1305Prime, number(block)), modpoly.Const(Poly1305Prime, number(r)))
	}
	got, _ := accumulator.Constant()
	got.Add(got, number(key[16:])).Mod(got, new(big.Int).Lsh(big.NewInt(1), 128))
	var want [16]byte
	if poly1305.Sum(&want, message[:], &key); got.Cmp(number(want[:])) != 0 {
		t.Errorf("got %x, want %x", got, number(want[:]))
	}
}
