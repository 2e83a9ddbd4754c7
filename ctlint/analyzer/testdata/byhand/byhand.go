// Package byhand has no directive. It compares MACs in loops of its own, and hands
// known keys to code that cannot be followed.
package byhand

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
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
