// Package middle has no directives, and passes on those of its import.
package middle

import "example.com/t/excuses"

var Table = &excuses.Table

func Lookup(i byte) byte     { return excuses.Lookup(i) }
func Both(i byte) byte       { return excuses.Both(i) }
func Equal(a, b []byte) int  { return excuses.Equal(a, b) }
func Export(b []byte) string { return excuses.Export(b) }

func Hand(f func([]byte) byte, b []byte) byte { return excuses.Hand(f, b) }
