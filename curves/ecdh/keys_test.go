package ecdh

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ KeyExchanger = (*PrivateKey)(nil)

func TestRandomSource(t *testing.T) {
	eachCurve(t, allCurves, func(t *testing.T, c testCurve) {
		key := must(c.GenerateKey(nil))
		if key.Equal(must(c.GenerateKey(nil))) {
			t.Error("the default source repeats")
		}
		if !key.Equal(must(c.GenerateKey(iotest.OneByteReader(bytes.NewReader(key.Bytes()))))) {
			t.Error("the key is not the source's bytes")
		}
		broken := errors.New("broken")
		for want, source := range map[error]io.Reader{broken: iotest.ErrReader(broken), io.ErrUnexpectedEOF: bytes.NewReader(key.Bytes()[1:])} {
			if got, err := c.GenerateKey(source); got != nil || !errors.Is(err, want) {
				t.Errorf("got error %v, want %v", err, want)
			}
		}
		if c.points == nil {
			return
		}
		source := slices.Concat(c.padded(c.points.Params().N), key.Bytes())
		if !key.Equal(must(c.GenerateKey(bytes.NewReader(source)))) {
			t.Error("n is not discarded")
		}
		_, err := c.GenerateKey(bytes.NewReader(bytes.Repeat([]byte{0xff}, 1<<12)))
		wantError(t, "a stuck source", err, "only scalars out of range")
		want := make([]byte, c.size)
		want[1] = 0x42
		if got := must(c.GenerateKey(bytes.NewReader(make([]byte, c.size)))).Bytes(); !bytes.Equal(got, want) {
			t.Errorf("zeros give the key %x, want %x", got, want)
		}
	})
}

func TestEqual(t *testing.T) {
	same := testutil.NewRand(t).Bytes(32)
	keys := []*PrivateKey{must(P256().NewPrivateKey(same)), must(X25519().NewPrivateKey(same)), must(P256().GenerateKey(nil))}
	for i, a := range keys {
		for j, b := range keys {
			b = must(b.Curve().NewPrivateKey(b.Bytes()))
			if a.Equal(b) != (i == j) || a.PublicKey().Equal(b.Public()) != (i == j) {
				t.Errorf("keys %d and %d", i, j)
			}
		}
		if a.Equal(nil) || a.Equal((*PrivateKey)(nil)) || a.Equal(a.Public()) || a.PublicKey().Equal((*PublicKey)(nil)) || a.PublicKey().Equal(a) {
			t.Errorf("key %d equals what is no key of its kind", i)
		}
	}
}

func TestKeysShareNoBytes(t *testing.T) {
	eachCurve(t, allCurves, func(t *testing.T, c testCurve) {
		want := must(c.GenerateKey(testutil.NewRand(t)))
		private, public := slices.Clone(want.Bytes()), slices.Clone(want.PublicKey().Bytes())
		key, peer := must(c.NewPrivateKey(private)), must(c.NewPublicKey(public))
		for _, b := range [][]byte{private, public, key.Bytes(), peer.Bytes(), peer.BytesCompressed()} {
			clear(b)
		}
		if !key.Equal(want) || !peer.Equal(want.Public()) {
			t.Error("a key changed with the caller's buffer")
		}
	})
}

func TestWipe(t *testing.T) {
	eachCurve(t, allCurves, func(t *testing.T, c testCurve) {
		random := testutil.NewRand(t)
		key, peer := must(c.GenerateKey(random)), must(c.GenerateKey(random))
		want, copied := must(key.ECDH(peer.PublicKey())), *key
		held := must(key.held.Acquire())
		key.held.Release()

		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				defer key.Wipe()
				for range 3 {
					if got, err := key.ECDH(peer.PublicKey()); err != nil {
						wantError(t, "ECDH beside Wipe", err, "wiped")
					} else if !bytes.Equal(got, want) {
						t.Errorf("got %x, want %x", got, want)
					}
				}
			})
		}
		group.Wait()

		_, err := copied.ECDH(peer.PublicKey())
		wantError(t, "ECDH after Wipe", err, "wiped")
		if *held != (scalar{}) || key.Bytes() != nil || key.Equal(key) {
			t.Error("the key outlasts Wipe")
		}
		if !bytes.Equal(must(peer.ECDH(key.PublicKey())), want) {
			t.Error("Wipe damaged the public half")
		}
	})
}

func TestZeroKeys(t *testing.T) {
	var key PrivateKey
	key.Wipe()
	_, err := key.ECDH(must(X25519().GenerateKey(nil)).PublicKey())
	wantError(t, "the zero key", err, "uninitialised")
	_, err = (*PrivateKey)(nil).ECDH(nil)
	wantError(t, "a nil key", err, "uninitialised")
	if key.Curve() != nil || key.Bytes() != nil || key.Equal(&key) || key.PublicKey().Equal(key.Public()) || key.PublicKey().BytesCompressed() != nil {
		t.Error("a zero key has a value")
	}
}

func TestPrintsNoSecret(t *testing.T) {
	a, b := must(P256().GenerateKey(nil)), must(P256().GenerateKey(nil))
	b.public = a.public
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
	if got := slog.AnyValue(*a).Resolve(); !got.Equal(slog.StringValue("ecdh.PrivateKey(P-256)")) {
		t.Errorf("logged as %v", got)
	}
}

func TestOnlyTheResultIsAllocated(t *testing.T) {
	eachCurve(t, allCurves, func(t *testing.T, c testCurve) {
		key := must(c.GenerateKey(nil))
		if n := testing.AllocsPerRun(2, func() { must(key.ECDH(key.PublicKey())) }); n > 1 {
			t.Errorf("ECDH allocates %v times", n)
		}
	})
}
