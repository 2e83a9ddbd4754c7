// Package spec says what the ciphers, MACs and hashes compute, one file for each standard.
// It is written to be read beside them, and shares nothing with the library or its generators.
package spec
