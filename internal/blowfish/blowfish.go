// Package blowfish has the steps of Bruce Schneier's cipher that bcrypt needs.
// The cipher indexes its boxes by secrets, so each look-up reads all of them.
// Callers erase the state, and clear the stack with [ct.Do].
//
//ct:strict
package blowfish

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	subkeys    = 18
	boxWords   = 256
	stateWords = subkeys + 4*boxWords
)

// A table has the four boxes side by side. Byte j of a word, from the lowest,
// indexes the box in column j, so the first box is in the last column.
type table = [boxWords][4]uint32

// A Key is a key or a salt of 64 bytes, as big-endian words.
type Key [16]uint32

// A State is the subkeys and the boxes.
type State struct {
	boxes  table           //ct:secret
	found  [4]uint32       //ct:secret
	p      [subkeys]uint32 //ct:secret
	kernel backend.Kernel
}

// Reset sets c to the state before any key, and chooses its kernel.
func (c *State) Reset() {
	c.kernel = backend.TableScan.Select()
	for i, word := range &pi {
		*c.word(i) = word
	}
}

// word numbers the state as the key schedule does: the subkeys, and then each box.
//
//ct:public i
func (c *State) word(i int) *uint32 {
	if i < subkeys {
		return &c.p[i]
	}
	i -= subkeys
	return &c.boxes[i%boxWords][3-i/boxWords]
}

// Expand is ExpandKey of Provos and Mazières, "A Future-Adaptable Password
// Scheme". With a salt of zeros it is Blowfish's own key schedule.
//
//ct:secret key, salt
func Expand(_ ct.NoDump, c *State, key, salt *Key) {
	for i := range c.p {
		c.p[i] ^= key[i%len(key)]
	}
	var l, r uint32
	for i := 0; i < stateWords; i += 2 {
		l, r = Encrypt(ct.NoDump{}, c, l^salt[i%len(salt)], r^salt[(i+1)%len(salt)])
		*c.word(i), *c.word(i + 1) = l, r
	}
}

// Encrypt encrypts the block whose halves are l and r.
//
//ct:secret l, r
func Encrypt(_ ct.NoDump, c *State, l, r uint32) (uint32, uint32) {
	for i := range subkeys - 2 {
		l ^= c.p[i]
		pick(ct.NoDump{}, c.kernel, &c.found, &c.boxes, l)
		l, r = r^(((c.found[3]+c.found[2])^c.found[1])+c.found[0]), l
	}
	return r ^ c.p[subkeys-1], l ^ c.p[subkeys-2]
}

// pickReference sets out[j] to boxes[byte j of x][j], having read every entry. It
// takes two boxes at a time, in the halves of a 64-bit word, and eight entries
// as a row, so that the masks of the places in a row are made only once.
func pickReference(_ ct.NoDump, out *[4]uint32, boxes *table, x uint32) {
	var low, high [8]uint64
	lowIndex, highIndex := spread(x), spread(x>>16)
	for i := range low {
		low[i], high[i] = match(lowIndex&(7*halves), uint64(i)), match(highIndex&(7*halves), uint64(i))
	}
	lowRow, highRow := lowIndex>>3&(31*halves), highIndex>>3&(31*halves)
	var a, b uint64
	for i := range boxWords / 8 {
		r := (*[8][4]uint32)(boxes[8*i:])
		a |= match(lowRow, uint64(i)) & (pair(&r[0], 0)&low[0] | pair(&r[1], 0)&low[1] | pair(&r[2], 0)&low[2] | pair(&r[3], 0)&low[3] |
			pair(&r[4], 0)&low[4] | pair(&r[5], 0)&low[5] | pair(&r[6], 0)&low[6] | pair(&r[7], 0)&low[7])
		b |= match(highRow, uint64(i)) & (pair(&r[0], 2)&high[0] | pair(&r[1], 2)&high[1] | pair(&r[2], 2)&high[2] | pair(&r[3], 2)&high[3] |
			pair(&r[4], 2)&high[4] | pair(&r[5], 2)&high[5] | pair(&r[6], 2)&high[6] | pair(&r[7], 2)&high[7])
	}
	*out = [4]uint32{uint32(a), uint32(a >> 32), uint32(b), uint32(b >> 32)}
}

// spread puts the two low bytes of x in the halves of a word.
func spread(x uint32) uint64 { return uint64(x&0xff) | uint64(x>>8&0xff)<<32 }

// halves has a 1 in each half.
const halves = 1<<32 | 1

// match returns all ones in each half of a that equals n. All three are below 256.
func match(a, n uint64) uint64 {
	equal := (256*halves - (a ^ (n<<32 | n))) >> 8 & halves
	return equal<<32 - equal
}

func pair(entry *[4]uint32, j int) uint64 { return uint64(entry[j]) | uint64(entry[j+1])<<32 }
