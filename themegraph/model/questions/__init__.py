"""Each question that the service answers, beside its answer.

A question's fields are the API's query parameters, the client's keywords and the command's options.
"""
