// Package aeswipe lets this module erase an AES key that it is done with,
// which package aesct does not offer to users.
//
//ct:strict
package aeswipe

import "crypto/cipher"

// CBC zeroes the expanded key and the chaining value of a mode from
// aesct.NewCBCEncrypter or aesct.NewCBCDecrypter, which then panics when used.
// They have no other copy on the heap.
func CBC(mode cipher.BlockMode) { AES.WipeCBC(mode) }

// A Wiper does the work of [CBC]. It is an interface so that ctlint can hold
// package aesct to its mark.
type Wiper interface {
	//ct:secret mode
	WipeCBC(mode cipher.BlockMode)
}

// AES is set by package aesct.
var AES Wiper
