package spec_test

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding"
	"encoding/binary"
	"hash"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

func TestSHACompressions(t *testing.T) {
	for _, c := range []struct {
		hash.Hash
		compress func(b *term.Builder, hash, block []*term.Term) []*term.Term
	}{{sha1.New(), spec.SHA1}, {sha256.New(), spec.SHA256}, {sha512.New(), spec.SHA512}} {
		var b term.Builder
		words := func(data []byte) (all []*term.Term) {
			for word := range slices.Chunk(data, c.BlockSize()/16) {
				var k uint64
				for _, x := range word {
					k = k<<8 | uint64(x)
				}
				all = append(all, b.Const(8*len(word), k))
			}
			return all
		}
		value := func() []*term.Term { // a saved state has it after a tag of 4 bytes
			saved, err := c.Hash.(encoding.BinaryMarshaler).MarshalBinary()
			if err != nil {
				t.Fatal(err)
			}
			return words(saved[4:][:c.Size()])
		}
		block := sha3.SumSHAKE128(nil, c.BlockSize())
		got := c.compress(&b, value(), words(block))
		if c.Write(block); !slices.Equal(got, value()) {
			t.Errorf("the hash of %d bytes differs from the standard library's", c.Size())
		}
	}
}

func TestKeccak(t *testing.T) {
	const rate = 168
	var b term.Builder
	lanes := slices.Repeat([]*term.Term{b.Const(64, 0)}, 25)
	lanes[0], lanes[rate/8-1] = b.Const(64, 0x1f), b.Const(64, 1<<63)
	var got []byte
	for range 2 {
		lanes = spec.Keccak(&b, lanes, func(*term.Term) {})
		for _, lane := range lanes[:rate/8] {
			got = binary.LittleEndian.AppendUint64(got, lane.K)
		}
	}
	if want := sha3.SumSHAKE128(nil, 2*rate); !bytes.Equal(got, want) {
		t.Errorf("SHAKE128 of nothing is %x, not %x", got, want)
	}
}
