package rsa

import (
	"crypto/rand"
	"errors"
	"io"
	"math/big"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// Each operation on one input leaves behind the pair that it used: were it not
// used, TestFaultGivesNoOutput would see no fault in it.
func TestBlindingChangesTheBase(t *testing.T) {
	priv := testKey(t, 1024)
	k, n, size := materialOf(priv), priv.public.n, priv.Size()
	modulus, in := bigOf(priv.public.N()), rawInput(t, priv)
	c, base, factor := make(bignum.Nat, n.Limbs()), make(bignum.Nat, n.Limbs()), make(bignum.Nat, n.Limbs())
	c.SetBytes(in)

	seen, last := map[string]bool{string(in): true}, new(big.Int)
	for i := range blinderUses + 2 {
		if err := priv.decrypt(make([]byte, size), in); err != nil {
			t.Fatal(err)
		}
		b := k.blinders[0].Load()
		n.FromMont(base, b.r)
		r := bigOf(natBytes(base, size))
		if squared := last.Exp(last, big.NewInt(2), modulus).Cmp(r) == 0; squared != (i%blinderUses != 0) {
			t.Errorf("use %d: r is the square of the last: %v", i, squared)
		}
		b.blind(n, base, factor, c)
		got, want := natBytes(base, size), new(big.Int).Exp(r, big.NewInt(int64(priv.public.e)), modulus)
		if want.Mul(want, bigOf(in)).Mod(want, modulus).Cmp(bigOf(got)) != 0 || seen[string(got)] {
			t.Errorf("use %d: the base %x is not a new c·r^e", i, got)
		}
		seen[string(got)], last = true, r
	}
}

type zeroSource struct{}

func (zeroSource) Read(b []byte) (int, error) { clear(b); return len(b), nil }

func TestNoBlindingNoResult(t *testing.T) {
	priv := testKey(t, 1024)
	in := rawInput(t, priv)
	defer func(saved io.Reader) { rand.Reader = saved }(rand.Reader)
	rand.Reader = zeroSource{}
	wantRefusal(t, priv.decrypt, len(in), in, errStuckBlinding)
	rand.Reader = iotest.ErrReader(io.ErrClosedPipe)
	if err := priv.decrypt(in, in); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failing source: got %v", err)
	}
}

func TestBlinderStore(t *testing.T) {
	store := make(blinderStore, 2)
	var all []*blinder
	for range 3 {
		b := store.take()
		b.r, b.power, b.left = bignum.Nat{1}, bignum.Nat{1}, 1
		all = append(all, b)
	}
	for _, b := range all {
		store.put(b)
	}
	if isWiped(all[0]) || isWiped(all[1]) || !isWiped(all[2]) {
		t.Error("the blinder that found no room, and no other, should be wiped")
	}
	if store.take() != all[0] || store.take() != all[1] || slices.Contains(all, store.take()) {
		t.Error("each idle blinder should be handed out once")
	}
}

func isWiped(b *blinder) bool {
	return b.r.IsZero()&b.power.IsZero() == 1 && bigOf(b.random).Sign() == 0 && b.left == 0
}
