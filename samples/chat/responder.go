package main

import (
	"context"
	"strings"
	"time"
)

var cannedReplies = []string{
	"This reply comes a word at a time from a `Listen` subscription. Each word is a message, so the app " +
		"stays free to handle keys while it waits for the next.\n\n" +
		"Press **Esc** to stop it. The app then no longer lists the subscription, and that alone ends its context.",
	"A test needs no network and no sleeps to check this. The source never runs by itself under the " +
		"test driver: the test sends the words, in the order and at the moments that it chooses.\n\n" +
		"```go\nreply := driver.Source(\"reply1\")\nreply.Send(chunk(\"Good \"), chunk(\"morning\"))\n```",
	"While I write:\n\n1. Scroll up with **Page Up** or the wheel, and the transcript stays where you put it.\n" +
		"2. Go back to the end, and it follows again.\n\nTo talk to a real service, give the app another responder.",
}

// cannedResponder writes one of the canned replies, with a pause before each word.
func cannedResponder(pause time.Duration) responder {
	return func(ctx context.Context, prompt string, write func(string)) error {
		for word := range strings.SplitAfterSeq(cannedReplies[len(prompt)%len(cannedReplies)], " ") {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(pause):
				write(word)
			}
		}
		return nil
	}
}
