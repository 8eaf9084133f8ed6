// Package job runs a program as a shell does, so that it can be suspended. The system ignores Ctrl+Z
// for the leader of a session, so another process has to be that leader.
package job

// LeadCommand is the first argument with which [Start] runs this executable, which must then call [Lead].
const LeadCommand = "_lead"
