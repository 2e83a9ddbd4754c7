package keccak

import (
	"bytes"
	"crypto/sha3"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestRider(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for range 200 {
			message := rand.Bytes(max(0, rand.IntN(13)*Rate256+rand.IntN(4)-2))
			var r Rider
			r.Start(message)
			for range rand.IntN(5) {
				const stride = 5 * Rate128
				var b Batch
				seed, out := rand.Bytes(32<<rand.IntN(2)), make([]byte, MaxStreams*stride)
				streams, blocks := []int{r.Streams(), 1 + rand.IntN(MaxStreams)}[rand.IntN(2)], 1+rand.IntN(4)
				b.Start(Rate128, seed, []uint16{0, 1, 2, 3, 4, 5, 6, 7}[:streams], 1)
				b.SqueezeWith(&r, out, stride, blocks)
				more := make([]byte, len(out))
				b.Squeeze(more, stride, 1)
				for i := range streams {
					got := append(out[i*stride:][:blocks*Rate128], more[i*stride:][:Rate128]...)
					if !bytes.Equal(got, sha3.SumSHAKE128(append(seed, byte(i)), len(got))) {
						t.Fatalf("stream %d of %d is wrong, after %d blocks with a rider", i, streams, blocks)
					}
				}
			}
			var got [32]byte
			if r.Finish(&got); got != sha3.Sum256(message) {
				t.Fatalf("the digest of %d bytes is wrong", len(message))
			}
		}
	}, backend.SHAKEBatch)
}
