// Package aeswipe lets this module erase an AES key that it is done with,
// which package aesct does not offer to users.
//
//ct:strict
package aeswipe

import "crypto/cipher"

// CBC zeroes the expanded key and the chaining value of a mode from
// aesct.NewCBCEncrypter or aesct.NewCBCDecrypter, which then panics when used.
// They have no other copy on the heap. Package aesct sets it.
var CBC func(cipher.BlockMode)
