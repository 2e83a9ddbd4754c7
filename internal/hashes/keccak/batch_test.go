package keccak

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestBatch(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		var b Batch
		for shape := range 8 * MaxStreams {
			rate, seed, tailSize := []int{Rate128, Rate256}[shape&1], r.Bytes(32<<(shape>>1&1)), 1+shape>>2&1
			tails := make([]uint16, 1+shape/8)
			for i := range tails {
				tails[i] = uint16(r.Uint64())
			}
			b.Start(rate, seed, tails, tailSize)
			out := make([]byte, MaxStreams*2*rate)
			b.Squeeze(out, 2*rate, 2)
			for i, tail := range tails {
				want := make([]byte, 2*rate)
				Sum(want, binary.LittleEndian.AppendUint16(seed, tail)[:len(seed)+tailSize], rate, DomainSHAKE)
				if !bytes.HasPrefix(out[i*2*rate:], want) {
					t.Fatalf("shape %d: stream %d is wrong", shape, i)
				}
			}
		}
	}, backend.SHA3)
}
