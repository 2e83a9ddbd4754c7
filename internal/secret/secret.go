// Package secret holds the material of a private key, so that it cannot be
// printed, can be shared between goroutines, and can be wiped.
//
//ct:strict
package secret

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// The reasons why a Holder has nothing to give.
var (
	ErrUnset = errors.New("private key is uninitialised")
	ErrWiped = errors.New("private key has been wiped")
)

// A Holder keeps one T, which must hold its secrets in arrays or be a [Wiper]:
// Wipe follows no pointer or slice. Copies of a Holder share the T. The zero
// Holder is unset.
type Holder[T any] struct {
	// In an unexported field fmt calls no method, and may follow one pointer.
	// The secret is therefore behind two.
	cell *cell[T]
}

type cell[T any] struct {
	// state is the number of users, plus wiped.
	state atomic.Uint32 //ct:public
	value *T
}

const wiped = 1 << 31

// A Wiper points to secrets outside itself. If *T is one, a Holder calls
// WipeOutside once, when the T has no user left, before it zeroes the T.
type Wiper interface {
	WipeOutside()
}

func (c *cell[T]) zero() {
	if w, ok := any(c.value).(Wiper); ok {
		w.WipeOutside()
	}
	*c.value = *new(T)
}

// New returns a Holder and its zero T, which the caller fills in before it
// shares the Holder.
func New[T any]() (Holder[T], *T) {
	value := new(T)
	return Holder[T]{&cell[T]{value: value}}, value
}

// Acquire returns the T for reading, or ErrUnset or ErrWiped. The T stays
// whole until the matching Release. Acquire never waits, so calls may nest.
func (h Holder[T]) Acquire() (*T, error) {
	if h.cell == nil {
		return nil, ErrUnset
	}
	c := h.cell
	for {
		state := c.state.Load()
		if state&wiped != 0 {
			return nil, ErrWiped
		}
		if c.state.CompareAndSwap(state, state+1) {
			return c.value, nil
		}
	}
}

// Release ends the use that a successful Acquire began.
func (h Holder[T]) Release() {
	if c := h.cell; c.state.Add(^uint32(0)) == wiped {
		c.zero()
	}
}

// Wipe makes every later Acquire fail, and zeroes the T: at once, or, if it is
// in use, when its last user releases it.
func (h Holder[T]) Wipe() {
	if h.cell == nil {
		return
	}
	if c := h.cell; c.state.Or(wiped) == 0 {
		c.zero()
	}
}

// ReadRandom fills b from source, or from crypto/rand if source is nil. After
// an error b is zero.
func ReadRandom(b []byte, source io.Reader) error {
	if source == nil {
		source = rand.Reader
	}
	if _, err := io.ReadFull(source, b); err != nil {
		clear(b)
		return fmt.Errorf("reading the random source: %w", err)
	}
	return nil
}

// Clone returns a copy of a key's bytes.
func Clone(key []byte) []byte {
	out := make([]byte, len(key))
	ct.WithDIT(func() { copy(out, key) })
	return out
}

// Equal returns whether two keys have the same bytes.
func Equal(a, b []byte) (equal ct.Choice) {
	ct.WithDIT(func() { equal = ct.EqualBytes(a, b) })
	return equal
}
