// Package app reads globals without calling what fills them.
package app

import "example.com/t/settings"

var table [256]byte

func Addr(s string) bool  { return s == settings.Current.Addr }
func Check(s string) bool { return settings.Check(s) }

func Admin(s string) bool  { return s == settings.Current.Token } // want `\[compare\].*os.Getenv`
func Token(s string) bool  { return s == settings.Token() }       // want `\[compare\].*os.Getenv`
func Phrase(s string) bool { return s == settings.Phrase }        // want `\[compare\]`
func Lookup() byte         { return table[settings.Key()[0]] }    // want `\[index\].*parameter k`
