package main

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/lanes"
)

// Lanes returns the layout of the IFMA kernels.
func (c curve) Lanes() lanes.Layout { return lanes.NewLayout(c.Field) }

// LaneBounds lists the largest value of each limb.
func (l layout) LaneBounds() string {
	var bounds []uint64
	for i := range l.Lanes().Limbs {
		bounds = append(bounds, uint64(l.Lanes().Bound(i)))
	}
	return "\n" + l.lines(bounds)
}

// Cuts returns an expression for each limb of the number whose words have that format.
func (l layout) Cuts(format string) (list []string) {
	radix := l.Lanes().Radix
	for i := range l.Lanes().Limbs {
		word, shift := radix*i/64, radix*i%64
		limb := strings.TrimSuffix(fmt.Sprintf(format+">>%d", word, shift), ">>0")
		if shift+radix > 64 && word+1 < l.Limbs64 {
			limb = fmt.Sprintf("(%s | "+format+"<<%d)", limb, word+1, 64-shift)
		}
		list = append(list, limb+" & limbMask")
	}
	return list
}

// TopWord is the index of a number's last word.
func (l layout) TopWord() int { return l.Limbs64 - 1 }

// TableOne is 1 as the tables store it, cut into limbs.
func (l layout) TableOne() string {
	limbs, radix := make([]uint64, l.Lanes().Limbs), l.Lanes().Radix
	for i, w := range l.stored(big.NewInt(1)) {
		for bit := 64 * i; w != 0; bit, w = bit+1, w>>1 {
			limbs[bit/radix] |= w & 1 << (bit % radix)
		}
	}
	return "\n" + l.lines(limbs)
}

// ModulusWords is p.
func (l layout) ModulusWords() string { return "\n" + l.lines(l.words(l.Modulus)) }

// TopWeight is the weight of an Element's top word, as an Element.
func (l layout) TopWeight() string {
	return l.constant(new(big.Int).Lsh(big.NewInt(1), uint(64*(l.Limbs64-1))))
}
