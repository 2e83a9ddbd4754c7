// Package byhand has no directive. It compares MACs in loops of its own, and hands
// known keys to code that cannot be followed.
package byhand

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"fmt"
	"math/big"
	"os"
)

func sum(key, body []byte) []byte {
	h := hmac.New(sha256.New, key)
	h.Write(body)
	return h.Sum(nil)
}

func Ordered(key, body, tag []byte) int {
	for i, b := range sum(key, body) {
		if b < tag[i] { // want `\[branch\].*ConstantTimeCompare`
			return -1
		}
	}
	return 0
}

func StopsOnDifference(key, body, tag []byte) bool {
	var d byte
	mac := sum(key, body)
	for i := 0; i < len(mac); i++ {
		if d |= mac[i] ^ tag[i]; d > 0 { // want `\[branch\]`
			break
		}
	}
	return true
}

func differ(a, b byte) bool { return a-b != 0 }

func ByHelper(key, body, tag []byte) bool {
	for i, b := range sum(key, body) {
		if differ(b, tag[i]) { // want `\[branch\]`
			return false
		}
	}
	return true
}

// Only the verdict is branched on.
func Accumulates(key, body, tag []byte) error {
	var d byte
	for i, b := range sum(key, body) {
		d |= b ^ tag[i]
	}
	if d != 0 {
		return os.ErrInvalid
	}
	return nil
}

func IsZero(key ed25519.PrivateKey) error {
	var d byte
	for _, b := range key {
		d |= b
	}
	if d == 0 {
		return os.ErrInvalid
	}
	return nil
}

// The tag comes from the message, as the MAC does.
func Trailer(key, message []byte) bool {
	for i, b := range sum(key, message[32:]) {
		if b != message[i] { // want `\[branch\]`
			return false
		}
	}
	return true
}

// RFC 4226 indexes a MAC by itself, and compares nothing.
func Truncates(key, counter []byte) string {
	mac := sum(key, counter)
	if b := mac[mac[len(mac)-1]&15]; b > 9 {
		return fmt.Sprint(b)
	}
	return ""
}

var Hook func([]byte) bool

// No leak can be shown in a call that is not followed, and nothing comes back from it.
func Unfollowed(key ed25519.PrivateKey, to *os.File) bool {
	to.Write(key)
	if Hook(key) {
		return true
	}
	return key[0] == 0 && to == nil // want `\[branch\]`
}

type kind uint8

// The fields of a message are not the MAC at its end.
func Parses(key, body []byte, want kind) bool {
	message := append(body, sum(key, body)...)
	if kind(message[0]) != want || int(binary.BigEndian.Uint16(message[1:])) != int(want) || int(message[3]) != len(message)-4 {
		return false
	}
	if int(message[5])+1 != int(message[6]) {
		return false
	}
	for i, n := 0, int(message[4]); i < n; i++ {
		want++
	}
	return true
}

func Code(key, counter []byte, got uint32) error {
	if binary.BigEndian.Uint32(sum(key, counter)) != got { // want `\[branch\]`
		return os.ErrInvalid
	}
	return nil
}

// A key that has leaked is one fault, whatever becomes of it.
func Once(key ed25519.PrivateKey) int {
	n := new(big.Int).SetBytes(key) // want `\[call\]`
	return n.BitLen() / 8
}

type peer struct {
	key  []byte
	up   bool
	next *peer
}

// Deep in a recursive type, cells are merged. A known key does not spread by that.
func Merged(p *peer, key ed25519.PrivateKey) bool {
	p.next.next.next.next.key = key
	return p.next.next.next.next.up && p.up
}

// Nor does it by the result of a model, which has no fields of its own.
func Modulus(der []byte) int {
	key, _ := x509.ParsePKCS8PrivateKey(der)
	if public, ok := key.(*ecdsa.PublicKey); ok {
		return public.X.BitLen()
	}
	return 0
}

type version struct{ major, minor byte }

func (v version) is(w version) bool { return v.major == w.major && v.minor == w.minor }

func consistent(m []byte) bool {
	return m != nil && int(m[2]) == int(binary.BigEndian.Uint32(m)) && len(m) > 4
}

// These too parse the message around a MAC.
func Header(key, body []byte, want version) bool {
	message := append(body, sum(key, body)...)
	return consistent(message) && version{message[0], message[1]}.is(want)
}
