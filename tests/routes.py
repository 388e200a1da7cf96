"""Calls a function of the service as a host does, after its route has admitted the viewer."""

from companion.service.api import ROUTES
from companion.service.routing import TABLE


def call(function, viewer, request):
    routes = [route for route in ROUTES if route.function is function]
    fitting = [route for route in routes if (TABLE in route.path) == bool(request.table)]
    (fitting or routes)[0].admit(viewer, request.table)
    return function(viewer, request)
