"""Pyramid scores without annotators: which content units does each summary state?"""
