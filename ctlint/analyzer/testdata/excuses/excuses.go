// Package excuses accepts findings, and speaks for a dependency.
package excuses

import (
	"bytes"
	"encoding/hex"
	"math/big"

	"example.com/t/excuses/dep"
)

//ct:assume example.com/t/excuses/dep.Key secret
//ct:assume example.com/t/excuses/dep.Half constant it compiles to a shift
//ct:assume example.com/t/excuses/dep.Ring.At constant the table fills one cache line
//ct:assume example.com/t/excuses/dep.Mixer.Mix constant every implementation was audited
//ct:assume math/big.Int.SetBytes constant the first byte is never zero

//ct:assume example.com/t/excuses/dep.Kye secret // want `names nothing`
//ct:assume example.com/t/excuses/dep.Half secret // want `only a defined type`
//ct:assume example.com/t/excuses/dep.Key constant why not // want `only a defined type`

var Table [256]byte

func assumed(w *dep.Wallet, r *dep.Ring[int], m dep.Mixer) {
	//ct:assume example.com/t/excuses/dep.Third constant misplaced // want `top level`
	_ = Table[w.ID]
	half := dep.Half
	b := half(w.Key[0])
	_ = Table[b]        // want `\[index\]`
	dep.Third(w.Key[0]) // want `\[call\]`
	b = r.At(w.Key[0])
	_ = Table[b] // want `\[index\]`
	b = m.Mix(w.Key[0])
	_ = Table[b] // want `\[index\]`
	n := new(big.Int).SetBytes(w.Key[:])
	_ = n.String() // want `\[call\]`
}

// Lookup has no secret of its own: the directive is for its importers.
func Lookup(i byte) byte {
	return Table[i] //ct:ignore index the table is locked in the cache
}

// Both has one leak that is accepted, and one that is not.
func Both(i byte) byte {
	b := Table[i] //ct:ignore index the table is locked in the cache
	return b / 3
}

func Export(b []byte) string {
	return hex.EncodeToString(b) //ct:ignore call the user asked for it
}

func Hand(f func([]byte) byte, b []byte) byte {
	return f(b) //ct:ignore call plug-ins are trusted
}

//ct:secret k
func stacked(k byte) byte {
	//ct:ignore index both are accepted
	//ct:ignore arith both are accepted
	b := Table[k%7]
	_ = Table[b]      // want `\[index\]`
	_ = k + 1         //ct:ignore index this is not for the next line // want `covers no index finding`
	_ = Table[k]      // want `\[index\]`
	return Table[k/3] //ct:ignore arith only this rule // want `\[index\]`
}

//ct:secret k
func stale(k byte, n int) byte {
	if n > 0 { //ct:ignore branch n is public // want `covers no branch finding`
		return Lookup(k) //ct:ignore call the finding would stand at the leak // want `covers no call finding`
	}
	return 0
}

func Equal(a, b []byte) int {
	if bytes.Equal(a, b) { //ct:ignore call it is one fault, with its branch
		return 1
	}
	return 0
}

//ct:secret a
func same(a, b string) int {
	if a == b { //ct:ignore compare it is one fault, with its branch
		return 1
	}
	return 0
}
